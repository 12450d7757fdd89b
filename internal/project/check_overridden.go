package project

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/project/properties"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/model"
)

// operatorValue says whether the operator sets a property over the user's, to what if that is
// always the same, and when if not always.
func (p *Project) operatorValue(name string) (value, when string, sets bool) {
	deployed := p.config.Profile == Preview || p.config.Profile == GitOps
	hasEvent := func(kind string) bool {
		return slices.ContainsFunc(p.main.model.Events, func(event *model.Event) bool { return event.Kind.Value == kind })
	}
	switch name {
	case "quarkus.http.port":
		return "8080", "", true
	case "quarkus.http.host":
		return "0.0.0.0", "", true
	case "quarkus.devservices.enabled", "quarkus.kogito.devservices.enabled", "kogito.events.usertasks.enabled":
		return "false", "", true
	case "kogito.service.url", "mp.messaging.outgoing.kogito-job-service-job-request-events.url":
		return "", "", true
	case "kogito.events.processinstances.enabled", "kogito.events.processdefinitions.enabled":
		if p.config.Profile == Dev {
			return "false", "", true
		}
		return "", " by whether the platform has a Data Index", true
	case "kogito.data-index.url":
		return "", " if the platform has a Data Index", deployed && !p.config.HasSink
	case "mp.messaging.outgoing.kogito-processinstances-events.url", "mp.messaging.outgoing.kogito-processdefinitions-events.url":
		return "", " if the platform has a Data Index", deployed
	case "kogito.jobs-service.url":
		return "", " if the platform has a Jobs Service", deployed && !p.config.HasSink
	case "quarkus.datasource.db-kind":
		return "postgresql", " for persistence", deployed && p.config.HasPersistence
	case "kogito.persistence.type":
		return "jdbc", " for persistence", deployed && p.config.HasPersistence
	case "quarkus.datasource.jdbc.url", "quarkus.datasource.username", "quarkus.datasource.password":
		return "", " for persistence", deployed && p.config.HasPersistence
	case "mp.messaging.outgoing.kogito_outgoing_stream.connector":
		return "quarkus-http", " for the sink", deployed && p.config.HasSink && hasEvent(model.Produced)
	case "mp.messaging.outgoing.kogito_outgoing_stream.url":
		return "${K_SINK}", " for the sink", deployed && p.config.HasSink && hasEvent(model.Produced)
	case "mp.messaging.incoming.kogito_incoming_stream.connector":
		return "quarkus-http", " for the sink", deployed && p.config.HasSink && hasEvent(model.Consumed)
	case "mp.messaging.incoming.kogito_incoming_stream.path":
		return "/", " for the sink", deployed && p.config.HasSink && hasEvent(model.Consumed)
	}
	return "", "", false
}

func (p *Project) checkOverridden() []finding.Finding {
	var findings []finding.Finding
	for _, entry := range p.activeEntries() {
		profiles, name := properties.SplitProfiles(entry.Key)
		value, when, sets := p.operatorValue(name)
		if !sets || value != "" && strings.EqualFold(value, strings.TrimSpace(entry.Value)) || profiles != nil && p.config.Profile == "" {
			continue
		}
		if value != "" {
			when = " to " + value + when
		}
		text := fmt.Sprintf("is overridden: the operator sets it%s.", cmp.Or(when, " itself"))
		findings = append(findings, p.propertyWarning(entry, propertyOverridden, text).WithDetail("Remove it, or keep it for runs outside the cluster under a profile such as %test."))
	}
	return findings
}

// checkProfileFile warns of the file that Quarkus would read, were it not the operator's to write.
func (p *Project) checkProfileFile() []finding.Finding {
	if p.folder == nil || p.mayBeImage() {
		return nil
	}
	profile := p.quarkusProfiles()[0]
	name := "application-" + profile + ".properties"
	if names, _ := p.folder.list("."); !slices.Contains(names, name) {
		return nil
	}
	ignored := finding.Finding{
		Warning: true,
		Name:    propertiesFileIgnored,
		Summary: "is not deployed: the operator writes a file of that name itself.",
		Detail:  "Move its properties to application.properties, each with %" + profile + ". before it.",
	}
	return []finding.Finding{p.inFile(name, ignored)}
}
