package definition

import (
	"maps"
	"reflect"
	"slices"
	"strings"
)

const preserveUnknown = "x-kubernetes-preserve-unknown-fields"

// leaves describes the Go types that are not written as their fields suggest.
var leaves = map[string]node{
	"Quantity":    {"x-kubernetes-int-or-string": true, "x-kubecr-quantity": true},
	"IntOrString": {"x-kubernetes-int-or-string": true},
	"Time":        {"type": "string", "format": "date-time"},
	"FieldsV1":    {"type": "object", preserveUnknown: true},
}

// Kubernetes keeps enums, defaults and unions in comments, which reflection cannot see.
var (
	enums = map[string][]string{
		"DNSPolicy":                     {"ClusterFirst", "ClusterFirstWithHostNet", "Default", "None"},
		"DeploymentStrategyType":        {"Recreate", "RollingUpdate"},
		"LabelSelectorOperator":         {"In", "NotIn", "Exists", "DoesNotExist"},
		"MetricSourceType":              {"ContainerResource", "External", "Object", "Pods", "Resource"},
		"MetricTargetType":              {"AverageValue", "Utilization", "Value"},
		"NodeSelectorOperator":          {"In", "NotIn", "Exists", "DoesNotExist", "Gt", "Lt"},
		"PolicyType":                    {"Ingress", "Egress"},
		"PreemptionPolicy":              {"Never", "PreemptLowerPriority"},
		"Protocol":                      {"TCP", "UDP", "SCTP"},
		"PullPolicy":                    {"Always", "IfNotPresent", "Never"},
		"RestartPolicy":                 {"Always", "OnFailure", "Never"},
		"SeccompProfileType":            {"Localhost", "RuntimeDefault", "Unconfined"},
		"TaintEffect":                   {"NoExecute", "NoSchedule", "PreferNoSchedule"},
		"TerminationMessagePolicy":      {"File", "FallbackToLogsOnError"},
		"TolerationOperator":            {"Equal", "Exists", "Gt", "Lt"},
		"URIScheme":                     {"HTTP", "HTTPS"},
		"UnsatisfiableConstraintAction": {"DoNotSchedule", "ScheduleAnyway"},
	}
	defaults = map[string]any{
		"AzureDiskVolumeSource.fsType":     "ext4",
		"AzureDiskVolumeSource.readOnly":   false,
		"ContainerPort.protocol":           "TCP",
		"FileKeySelector.optional":         false,
		"GRPCAction.service":               "",
		"ISCSIVolumeSource.iscsiInterface": "default",
		"LocalObjectReference.name":        "",
		"RBDVolumeSource.keyring":          "/etc/ceph/keyring",
		"RBDVolumeSource.pool":             "rbd",
		"RBDVolumeSource.user":             "admin",
		"ScaleIOVolumeSource.fsType":       "xfs",
		"ScaleIOVolumeSource.storageMode":  "ThinProvisioned",
	}
	// A union lists the keys of its type that are no alternative to the others.
	unions = map[string][]string{
		"EnvFromSource":    {"prefix"},
		"EnvVar":           {"name"},
		"EnvVarSource":     nil,
		"LifecycleHandler": nil,
		"ProbeHandler":     nil,
		"VolumeSource":     nil,
	}
)

func describe(goType reflect.Type) node {
	schema := node{}
	extend(schema, goType)
	return schema
}

// extend adds to schema all that goType has and it lacks.
func extend(schema node, goType reflect.Type) {
	if goType.Kind() == reflect.Pointer {
		schema["x-kubecr-presence"] = true
		goType = goType.Elem()
	}
	if leaf, ok := leaves[goType.Name()]; ok {
		maps.Copy(schema, leaf)
		return
	}
	switch goType.Kind() {
	case reflect.Bool:
		schema["type"] = "boolean"
	case reflect.Int32, reflect.Int64:
		schema["type"], schema["format"] = "integer", goType.Kind().String()
	case reflect.String:
		schema["type"] = "string"
		if values, ok := enums[goType.Name()]; ok {
			schema["x-kubecr-enum"] = values
		}
	case reflect.Slice:
		if goType.Elem().Kind() == reflect.Uint8 {
			schema["type"], schema["format"] = "string", "byte"
			return
		}
		schema["type"] = "array"
		extend(child(schema, "items"), goType.Elem())
	case reflect.Map:
		schema["type"] = "object"
		extend(child(schema, "additionalProperties"), goType.Elem())
	case reflect.Struct:
		schema["type"] = "object"
		extendFields(schema, goType, true)
	default:
		panic("no schema for the Go type " + goType.String())
	}
}

func extendFields(schema node, goType reflect.Type, addMissing bool) {
	properties := child(schema, "properties")
	common, isUnion := unions[goType.Name()]
	var alternatives []string
	for field := range goType.Fields() {
		key, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if key == "" {
			extendFields(schema, field.Type, addMissing)
			continue
		}
		if key == "-" || properties[key] == nil && !addMissing {
			continue
		}
		extend(child(properties, key), field.Type)
		if value, ok := defaults[goType.Name()+"."+key]; ok {
			child(properties, key)["default"] = value
		}
		if !slices.Contains(common, key) {
			alternatives = append(alternatives, key)
		}
	}
	if isUnion {
		schema["x-kubecr-exclusive"], schema["x-kubecr-advisory"] = alternatives, true
	}
}

func child(parent node, key string) node {
	if parent[key] == nil {
		parent[key] = node{}
	}
	return parent[key].(node)
}
