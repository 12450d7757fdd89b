package main

import (
	"fmt"

	"k8s.io/apimachinery/pkg/runtime/schema"
)

const namespace = "default"

// manifest is a JSON object.
type manifest = map[string]any

// kind says how to make and edit objects of one kind.
type kind struct {
	resourceType string
	resource     schema.GroupVersionResource
	kind         string
	namespace    string

	name func(index string) string
	// spec differs for each index, so that no cache can serve one object with another's result,
	// and holds revisionTag(revision) in a field that every contender keeps.
	spec func(w workload, index, revision int) manifest

	// input is the part of an object that this provider's configuration reads from a file.
	input func(object manifest) any
	// arguments configure this provider's resource, given expressions for the name and for the file's content.
	arguments func(w workload, name, input string) string
}

func revisionTag(revision int) string {
	return fmt.Sprintf("revision-%d", revision)
}

var sonataFlow = &kind{
	resourceType: "kubecr_sonataflow",
	resource:     schema.GroupVersionResource{Group: "sonataflow.org", Version: "v1alpha08", Resource: "sonataflows"},
	kind:         "SonataFlow",
	namespace:    namespace,
	name:         func(index string) string { return "orders-" + index },
	spec: func(w workload, index, revision int) manifest {
		return manifest{"flow": workflow(w.states, index, revision)}
	},
	input: func(object manifest) any { return object["spec"].(manifest)["flow"] },
	arguments: func(w workload, name, input string) string {
		if w.flowAsObject {
			input = "yamldecode(" + input + ")"
		}
		return fmt.Sprintf("name = %s\nflow = %s", name, input)
	},
}

// clusterProfile has no status, which the peers cannot write.
var clusterProfile = &kind{
	resourceType: "kubecr_cluster_profile",
	resource:     schema.GroupVersionResource{Group: "multicluster.x-k8s.io", Version: "v1alpha1", Resource: "clusterprofiles"},
	kind:         "ClusterProfile",
	namespace:    namespace,
	name:         func(index string) string { return "cluster-" + index },
	spec: func(_ workload, index, revision int) manifest {
		return manifest{
			"displayName":    fmt.Sprintf("Cluster %d %s", index, revisionTag(revision)),
			"clusterManager": manifest{"name": "terraform"},
		}
	},
	input: func(object manifest) any { return object["spec"].(manifest)["displayName"] },
	arguments: func(_ workload, name, input string) string {
		return fmt.Sprintf("name = %s\ndisplay_name = yamldecode(%s)\ncluster_manager = \"terraform\"", name, input)
	},
}

var syncerService = &kind{
	resourceType: "kubecr_syncer_service",
	resource:     schema.GroupVersionResource{Group: "operator.tekton.dev", Version: "v1alpha1", Resource: "syncerservices"},
	kind:         "SyncerService",
	name:         func(string) string { return "syncer-service" },
	spec: func(_ workload, _, revision int) manifest {
		return manifest{
			"targetNamespace": "openshift-pipelines",
			"config":          manifest{"nodeSelector": manifest{"pool": revisionTag(revision)}},
		}
	},
	input: func(object manifest) any { return object["spec"].(manifest)["config"].(manifest)["nodeSelector"] },
	arguments: func(_ workload, _, input string) string {
		return fmt.Sprintf("target_namespace = \"openshift-pipelines\"\nconfig {\nnode_selector = yamldecode(%s)\n}", input)
	},
}

var platform = &kind{
	resourceType: "kubecr_sonataflow_platform",
	resource:     sonataFlow.resource.GroupVersion().WithResource("sonataflowplatforms"),
	kind:         "SonataFlowPlatform",
	namespace:    namespace,
	name:         func(string) string { return "sonataflow-platform" },
	spec: func(_ workload, _, revision int) manifest {
		return manifest{"build": manifest{"config": manifest{"registry": manifest{"address": registry + "/" + revisionTag(revision)}}}}
	},
	input: func(object manifest) any { return object["spec"].(manifest)["build"] },
	arguments: func(_ workload, name, input string) string {
		return fmt.Sprintf("name = %s\nbuild = yamldecode(%s)", name, input)
	},
}

// workflow chains groups of four states: a call, a decision and its two branches.
func workflow(states, index, revision int) manifest {
	var list []any
	for group := range states / 4 {
		name := func(role string) string { return fmt.Sprintf("%s%d", role, group) }
		ship := manifest{"name": name("Ship"), "type": "inject", "data": manifest{"status": "shipped"}}
		if group == states/4-1 {
			ship["end"] = true
		} else {
			ship["transition"] = fmt.Sprintf("Charge%d", group+1)
		}
		list = append(list,
			manifest{"name": name("Charge"), "type": "operation", "transition": name("Decide"), "actions": []any{manifest{
				"name":        name("charge"),
				"functionRef": manifest{"refName": "charge", "arguments": manifest{"amount": fmt.Sprintf("${ .orders[%d].total + %d }", group, index)}},
			}}},
			manifest{
				"name": name("Decide"), "type": "switch", "defaultCondition": manifest{"transition": name("Ship")},
				"dataConditions": []any{manifest{"condition": fmt.Sprintf("${ .risk[%d] > %d }", group, index), "transition": name("Hold")}},
			},
			manifest{"name": name("Hold"), "type": "inject", "data": manifest{"status": "held"}, "transition": name("Ship")},
			ship,
		)
	}
	return manifest{
		"start":     "Charge0",
		"functions": []any{manifest{"name": "charge", "operation": fmt.Sprintf("https://shop.example/%s.yaml#charge", revisionTag(revision))}},
		"states":    list,
	}
}
