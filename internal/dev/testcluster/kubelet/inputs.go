package kubelet

import (
	"encoding/base64"
	"fmt"
	"maps"
	"path"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/utils/ptr"

	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
)

// source is a ConfigMap or a Secret that a pod reads.
type source struct {
	resource schema.GroupVersionResource
	name     string
	optional *bool
}

func (k *Kubelet) read(namespace string, s source) (map[string]string, error) {
	object := k.mirror.Get(s.resource, namespace, s.name)
	if object == nil && !ptr.Deref(s.optional, false) {
		return nil, fmt.Errorf("%s %q not found", strings.TrimSuffix(s.resource.Resource, "s"), s.name)
	}
	data := map[string]string{}
	for key, value := range tree.At[map[string]any](object, "data") {
		data[key] = value.(string)
		if s.resource == secrets {
			plain, _ := base64.StdEncoding.DecodeString(data[key]) // The server has encoded it.
			data[key] = string(plain)
		}
	}
	return data, nil
}

// files returns the main container's mounted files by path, and whether every volume can be mounted.
func (k *Kubelet) files(pod *Pod) (map[string]string, bool) {
	files := map[string]string{}
	for _, volume := range pod.Spec.Volumes {
		if strings.HasPrefix(volume.Name, "kube-api-access-") {
			continue // Nothing publishes its certificate here.
		}
		content := map[string]string{}
		for _, s := range sourcesOf(volume) {
			data, err := k.read(pod.Namespace, s)
			if err != nil {
				return nil, false
			}
			maps.Copy(content, data)
		}
		for _, mount := range mainContainer(pod).VolumeMounts {
			for name, text := range content {
				if mount.Name == volume.Name && mount.SubPath == "" {
					files[path.Join(mount.MountPath, name)] = text
				} else if mount.Name == volume.Name && mount.SubPath == name {
					files[mount.MountPath] = text
				}
			}
		}
	}
	return files, true
}

func sourcesOf(volume corev1.Volume) (sources []source) {
	if c := volume.ConfigMap; c != nil {
		sources = append(sources, source{configMaps, c.Name, c.Optional})
	}
	if s := volume.Secret; s != nil {
		sources = append(sources, source{secrets, s.SecretName, s.Optional})
	}
	for _, projection := range ptr.Deref(volume.Projected, corev1.ProjectedVolumeSource{}).Sources {
		if c := projection.ConfigMap; c != nil {
			sources = append(sources, source{configMaps, c.Name, c.Optional})
		}
		if s := projection.Secret; s != nil {
			sources = append(sources, source{secrets, s.Name, s.Optional})
		}
	}
	return sources
}

// env returns the main container's variables.
func (k *Kubelet) env(pod *Pod) (map[string]string, error) {
	env, container := map[string]string{}, mainContainer(pod)
	for _, from := range container.EnvFrom {
		var s source
		if c := from.ConfigMapRef; c != nil {
			s = source{configMaps, c.Name, c.Optional}
		} else {
			s = source{secrets, from.SecretRef.Name, from.SecretRef.Optional}
		}
		data, err := k.read(pod.Namespace, s)
		if err != nil {
			return nil, err
		}
		for key, value := range data {
			env[from.Prefix+key] = value
		}
	}
	for _, variable := range container.Env {
		var s source
		var key string
		switch from := ptr.Deref(variable.ValueFrom, corev1.EnvVarSource{}); {
		case from.SecretKeyRef != nil:
			s, key = source{secrets, from.SecretKeyRef.Name, from.SecretKeyRef.Optional}, from.SecretKeyRef.Key
		case from.ConfigMapKeyRef != nil:
			s, key = source{configMaps, from.ConfigMapKeyRef.Name, from.ConfigMapKeyRef.Optional}, from.ConfigMapKeyRef.Key
		default:
			env[variable.Name] = variable.Value
			continue
		}
		data, err := k.read(pod.Namespace, s)
		if err != nil {
			return nil, err
		}
		if value, found := data[key]; found {
			env[variable.Name] = value
		} else if !ptr.Deref(s.optional, false) {
			return nil, fmt.Errorf("couldn't find key %s in %s/%s", key, pod.Namespace, s.name)
		}
	}
	return env, nil
}
