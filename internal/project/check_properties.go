package project

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/project/properties"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/jq"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/model"
)

// definedProperties are the properties that the application has in its profile.
type definedProperties struct {
	// values are by name, with no profile and no quotes.
	values    map[string]string
	variables []string
	// complete says that nothing that we know of supplies others.
	complete bool
	// clients are the REST clients whose base URL has been checked.
	clients map[string]bool
}

// quarkusProfiles returns the Quarkus profiles that may be active.
func (p *Project) quarkusProfiles() []string {
	switch p.config.Profile {
	case "":
		return []string{"dev", "prod"}
	case Dev:
		return []string{"dev"}
	}
	return []string{"prod"}
}

// activeEntries returns the properties of the file and the overrides that apply in the profile.
// An override has no line.
func (p *Project) activeEntries() []properties.Entry {
	entries := slices.Clone(p.entries)
	for _, key := range slices.Sorted(maps.Keys(p.config.Properties)) {
		entries = append(entries, properties.Entry{Key: key, Value: p.config.Properties[key]})
	}
	return slices.DeleteFunc(entries, func(entry properties.Entry) bool {
		profiles, _ := properties.SplitProfiles(entry.Key)
		return profiles != nil && !slices.ContainsFunc(p.quarkusProfiles(), func(active string) bool { return slices.Contains(profiles, active) })
	})
}

func (p *Project) definedProperties() *definedProperties {
	// With neither a folder nor properties, NAME-props is the user's own.
	known := p.folder != nil || p.HasProperties
	d := &definedProperties{
		values:   map[string]string{},
		complete: known && !p.config.MoreProperties && !p.mayBeImage() && len(p.refusals) == 0,
		clients:  map[string]bool{},
	}
	for _, entry := range p.activeEntries() {
		_, name := properties.SplitProfiles(entry.Key)
		d.values[strings.ReplaceAll(name, `"`, "")] = entry.Value
	}
	variables := slices.Clone(p.config.Env)
	for _, secret := range p.Secrets {
		variables = append(variables, secret.Variables...)
	}
	for _, variable := range variables {
		variable = variableOf(variable)
		for _, profile := range p.quarkusProfiles() {
			variable = strings.TrimPrefix(variable, properties.Variable("%"+profile+"."))
		}
		d.variables = append(d.variables, variable)
	}
	// These make Quarkus read other profiles or other files.
	for _, name := range []string{"quarkus.profile", "quarkus.config.locations", "quarkus.config.profile.parent", "quarkus.kubernetes-config.enabled"} {
		d.complete = d.complete && !d.has(name)
	}
	return d
}

// variableOf is the same for a property's name with and without quotes, and for its variable.
func variableOf(name string) string {
	return strings.TrimSuffix(strings.ReplaceAll(properties.Variable(name), "__", "_"), "_")
}

func (d *definedProperties) has(name string) bool {
	_, found := d.values[name]
	return found || slices.Contains(d.variables, variableOf(name))
}

// hasAny reports whether a property's variable has a prefix and a suffix.
func (d *definedProperties) hasAny(prefix, suffix string) bool {
	matches := func(name string) bool {
		return strings.HasPrefix(variableOf(name), prefix) && strings.HasSuffix(variableOf(name), suffix)
	}
	return slices.ContainsFunc(d.variables, matches) || slices.ContainsFunc(slices.Collect(maps.Keys(d.values)), matches)
}

// isSetByOthers reports whether Java, Quarkus, the operator or Kubernetes may set a property.
func isSetByOthers(name string) bool {
	variable := variableOf(name)
	first, _, _ := strings.Cut(variable, "_")
	return slices.Contains([]string{"QUARKUS", "KOGITO", "MP", "JAVA", "OS", "K", "KUBERNETES"}, first) ||
		slices.Contains([]string{"HOSTNAME", "HOME", "PATH", "USER_DIR", "USER_HOME"}, variable) ||
		strings.HasSuffix(variable, "_SERVICE_HOST") || strings.HasSuffix(variable, "_SERVICE_PORT")
}

func checkSecrets(f *flow, defined *definedProperties) []finding.Finding {
	if !defined.complete || f.model.Language.Value != model.JQ {
		return nil
	}
	var findings []finding.Finding
	reported := map[string]bool{}
	for _, text := range f.model.Expressions() {
		if !strings.Contains(text.Value, "$SECRET") {
			continue
		}
		expression, err := jq.Parse(model.Unwrap(text.Value))
		if err != nil {
			continue
		}
		for _, variable := range expression.Variables {
			name := strings.Join(variable.Keys, ".")
			if variable.Name != "$SECRET" || name == "" || reported[name] || defined.has(name) || isSetByOthers(name) {
				continue
			}
			if defined.hasAny(variableOf(name)+"_", "") && !strings.HasSuffix(model.Unwrap(text.Value), name) {
				continue // the rest of the name may be computed
			}
			reported[name] = true
			names := append(slices.Collect(maps.Keys(defined.values)), defined.variables...)
			findings = append(findings, warningAt(text.Path, secretUndefined, "reads $SECRET.%s, which nothing defines.%s", name, suggest(name, names)).
				WithDetail(fmt.Sprintf("It is neither a string nor null then. Set %q in secrets_wo, properties or one of the two .properties files, or %s in env.", name, properties.Variable(name))))
		}
	}
	return findings
}

// clientKey returns the KEY in quarkus.rest-client.KEY.url.
func (p *Project) clientKey(f *flow, function *model.Function, strategy string) string {
	b := f.bindings[function]
	name := path.Base(b.spec.path)
	switch {
	case b.alias != "":
		name = b.alias
	case strategy == "FULL_URI":
		name = strings.TrimLeft(strings.TrimPrefix(b.uri, "classpath:"), "/")
	case strategy == "FUNCTION_NAME":
		name = p.id(f) + "_" + function.Name.Value
	case strategy == "SPEC_TITLE":
		name = b.spec.root().Get("info", "title").Text()
	}
	return properties.Underscored(name)
}

func (p *Project) checkBaseURL(f *flow, function *model.Function, defined *definedProperties) []finding.Finding {
	const strategyProperty = "kogito.sw.operationIdStrategy"
	b := f.bindings[function]
	strategy := strings.TrimSpace(defined.values[strategyProperty])
	strategyUnknown := strategy == "" && defined.has(strategyProperty) || strings.Contains(strategy, "$") || strategy == "FUNCTION_NAME" && p.id(f) == ""
	// A configKey is an expression, which chooses among several clients at run time.
	if !defined.complete || strategyUnknown || hasServer(b.spec) || function.Metadata.Unknown || tree.Get(function.Metadata.Value, "configKey") != nil {
		return nil
	}
	key := p.clientKey(f, function, strategy)
	property := "quarkus.rest-client." + key + ".url"
	if defined.clients[key] || defined.has(property) || defined.has("quarkus.rest-client."+key+".uri") ||
		defined.has("quarkus.openapi-generator.codegen.spec."+key+".config-key") ||
		defined.hasAny(variableOf(key), "_MP_REST_URL") ||
		// A client may also be configured by the name of its generated class.
		defined.hasAny("ORG_KIE_KOGITO_OPENAPI_", "_URL") || defined.hasAny("QUARKUS_REST_CLIENT_ORG_KIE_KOGITO_OPENAPI_", "_URL") {
		return nil
	}
	defined.clients[key] = true
	detail := fmt.Sprintf("Set %s in properties or application.properties, unless the platform's properties have it.", property)
	if slip, found := tree.Closest(property, slices.Collect(maps.Keys(defined.values))); found {
		detail += fmt.Sprintf(" Is %s meant to be it?", slip)
	}
	return []finding.Finding{warningAt(function.Operation.Path, baseURLMissing,
		"has no base URL: %s names no server, and %s is not set.", p.folder.display(b.spec.path), property).WithDetail(detail)}
}

// hasServer reports whether a specification says on which host its operations are.
func hasServer(spec *file) bool {
	url := spec.root().Get("servers", "0", "url").Text()
	return strings.Contains(url, "//") || strings.HasPrefix(url, "{") || spec.root().Get("host").Text() != ""
}

// operatorValue says whether the operator sets a property over the user's, to what if that is
// always the same, and when if not always.
func (p *Project) operatorValue(name string) (value, when string, sets bool) {
	deployed := p.config.Profile == Preview || p.config.Profile == GitOps
	hasEvent := func(kind string) bool {
		return slices.ContainsFunc(p.flows[0].model.Events, func(event *model.Event) bool { return event.Kind.Value == kind })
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
		return "quarkus-http", " for the sink", deployed && p.config.HasSink && hasEvent("produced")
	case "mp.messaging.outgoing.kogito_outgoing_stream.url":
		return "${K_SINK}", " for the sink", deployed && p.config.HasSink && hasEvent("produced")
	case "mp.messaging.incoming.kogito_incoming_stream.connector":
		return "quarkus-http", " for the sink", deployed && p.config.HasSink && hasEvent("consumed")
	case "mp.messaging.incoming.kogito_incoming_stream.path":
		return "/", " for the sink", deployed && p.config.HasSink && hasEvent("consumed")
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
		overridden := finding.ErrorAt(tree.PathOf(propertiesArgument, entry.Key), text)
		if entry.Line > 0 {
			overridden = p.atLine(propertiesFile, entry.Line, "%s %s", entry.Key, text)
		}
		findings = append(findings, asWarning(overridden).Named(propertyOverridden).WithDetail("Remove it, or keep it for runs outside the cluster under a profile such as %test."))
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
