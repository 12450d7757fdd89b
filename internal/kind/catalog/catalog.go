// Package catalog lists the kinds that the provider serves.
package catalog

import (
	"github.com/kubecr/terraform-provider-kubecr/internal/kind"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/clusterplatform"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/clusterprofile"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/platform"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/sonataflow"
	"github.com/kubecr/terraform-provider-kubecr/internal/kind/syncerservice"
)

// All has every kind.
var All = []*kind.Kind{sonataflow.Kind, platform.Kind, clusterplatform.Kind, syncerservice.Kind, clusterprofile.Kind}
