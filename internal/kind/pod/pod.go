// Package pod finds what a SonataFlow pod template may hold and a Deployment may not. It has the rules
// that people break, and leaves the rest of the API server's to the wait.
package pod

import (
	"fmt"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/kubecr/terraform-provider-kubecr/internal/crd"
	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// Invalid names the findings.
const Invalid = "invalid-pod"

// Operator tells what the operator adds to a template.
type Operator struct {
	// Container is the name of the main container.
	Container string
	// Probes are the main container's probes to which it gives an httpGet.
	Probes    []string
	HasVolume func(name string) bool
}

type podCheck struct {
	Operator
	root     tree.Path
	template any
	findings []finding.Finding
}

// Check returns the errors in the template that stands at root.
func (o Operator) Check(root tree.Path, template any) []finding.Finding {
	c := &podCheck{Operator: o, root: root, template: template}
	c.pod(root)
	c.mainContainer(root.Key("container"), tree.Get(c.template, "container"))
	names := map[string]bool{o.Container: true}
	for _, list := range []string{"containers", "initContainers"} {
		for i, container := range tree.At[[]any](c.template, list) {
			// The operator puts the main container in the place of one with its name.
			if list != "containers" || tree.Get(container, "name") != o.Container {
				c.otherContainer(root.Key(list).Index(i), container, names)
			}
		}
	}
	for i := range c.findings {
		c.findings[i] = c.findings[i].WithDetail("The API server would refuse the Deployment that the operator makes.").Named(Invalid)
	}
	return c.findings
}

func (c *podCheck) refuse(path tree.Path, problem string) {
	c.findings = append(c.findings, finding.ErrorAt(path, problem))
}

func (c *podCheck) pod(path tree.Path) {
	get := func(key string) any { return tree.Get(c.template, key) }
	if policy := get("restartPolicy"); policy == "Never" || policy == "OnFailure" {
		c.refuse(path.Key("restartPolicy"), `must be "Always"`)
	}
	if tree.IsSet(get("activeDeadlineSeconds")) {
		c.refuse(path.Key("activeDeadlineSeconds"), "is not allowed in a Deployment. Leave it out")
	}
	if tree.At[int64](get("replicas")) < 0 {
		c.refuse(path.Key("replicas"), "must not be negative")
	}
	if get("dnsPolicy") == "None" && !tree.HasContent(tree.Get(c.template, "dnsConfig", "nameservers")) && !tree.IsUnknown(get("dnsConfig")) {
		c.refuse(path.Key("dnsConfig").Key("nameservers"), `is required with dnsPolicy = "None"`)
	}
	c.findings = append(c.findings, kind.CheckLabels(path.Key("nodeSelector"), get("nodeSelector"))...)
	if account := get("serviceAccountName"); tree.IsSet(account) {
		c.findings = append(c.findings, kind.CheckText(path.Key("serviceAccountName"), account, validation.IsDNS1123Subdomain)...)
	}
	for i, toleration := range tree.At[[]any](get("tolerations")) {
		if tree.Get(toleration, "operator") == "Exists" && tree.IsSet(tree.Get(toleration, "value")) {
			c.refuse(path.Key("tolerations").Index(i).Key("value"), `must be left out with operator = "Exists"`)
		}
	}
	names := map[string]bool{}
	for i, volume := range tree.At[[]any](get("volumes")) {
		c.name(path.Key("volumes").Index(i), volume, names)
	}
}

// name checks the name of a volume or a container, and adds it to those that are taken.
func (c *podCheck) name(path tree.Path, item any, taken map[string]bool) {
	if name, known := tree.Get(item, "name").(string); known {
		if taken[name] {
			c.refuse(path.Key("name"), fmt.Sprintf("%q is taken. Use another", name))
		}
		taken[name] = true
	}
	c.findings = append(c.findings, kind.CheckText(path.Key("name"), tree.Get(item, "name"), validation.IsDNS1123Label)...)
}

func (c *podCheck) mainContainer(path tree.Path, container any) {
	c.container(path, container)
	for _, probe := range c.Probes {
		for _, handler := range []string{"exec", "grpc", "tcpSocket"} {
			if tree.IsSet(tree.Get(container, probe, handler)) {
				c.refuse(path.Key(probe).Key(handler), "would stand beside the httpGet that the operator gives this probe, and a probe has one handler. Use httpGet")
			}
		}
	}
}

func (c *podCheck) otherContainer(path tree.Path, container any, names map[string]bool) {
	c.name(path, container, names)
	c.container(path, container)
	if tree.At[string](container, "image") == "" && !tree.IsUnknownAt(container, "image") {
		c.refuse(path.Key("image"), "is required")
	}
}

func (c *podCheck) container(path tree.Path, container any) {
	requests := tree.At[kind.Object](container, "resources", "requests")
	for _, name := range slices.Sorted(maps.Keys(requests)) {
		request, hasRequest := crd.ParseQuantity(requests[name])
		limit, hasLimit := crd.ParseQuantity(tree.Get(container, "resources", "limits", name))
		if hasRequest && hasLimit && request.Cmp(limit) > 0 {
			c.refuse(path.Key("resources").Key("requests").Key(name), "is more than its limit")
		}
	}
	for i, variable := range tree.At[[]any](container, "env") {
		if tree.IsSet(tree.Get(variable, "value")) && tree.IsSet(tree.Get(variable, "valueFrom")) {
			c.refuse(path.Key("env").Index(i), "has both value and valueFrom. Keep one")
		}
	}
	for i, port := range tree.At[[]any](container, "ports") {
		if number, ok := tree.Get(port, "containerPort").(int64); ok && validation.IsValidPortNum(int(number)) != nil {
			c.refuse(path.Key("ports").Index(i).Key("containerPort"), "must be from 1 to 65535")
		}
	}
	c.mounts(path.Key("volumeMounts"), tree.At[[]any](container, "volumeMounts"))
}

func (c *podCheck) mounts(path tree.Path, mounts []any) {
	volumes, known := c.volumeNames()
	dirs := map[string]bool{}
	for i, mount := range mounts {
		if name, ok := tree.Get(mount, "name").(string); ok && known && !slices.Contains(volumes, name) && !c.HasVolume(name) {
			problem := fmt.Sprintf("%q is not in %s", name, c.root.Key("volumes"))
			if closest, found := tree.Closest(name, volumes); found {
				problem += "." + tree.DidYouMean(closest)
			}
			c.refuse(path.Index(i).Key("name"), problem)
		}
		if dir, ok := tree.Get(mount, "mountPath").(string); ok {
			if dirs[dir] {
				c.refuse(path.Index(i).Key("mountPath"), "is that of an earlier mount")
			}
			dirs[dir] = true
		}
	}
}

func (c *podCheck) volumeNames() (names []string, known bool) {
	volumes := tree.Get(c.template, "volumes")
	for _, volume := range tree.At[[]any](volumes) {
		name, ok := tree.Get(volume, "name").(string)
		if !ok {
			return nil, false
		}
		names = append(names, name)
	}
	return names, !tree.IsUnknown(volumes)
}
