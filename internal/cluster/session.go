package cluster

import (
	"net/http"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"
)

// session is a connection with one reading of the credentials.
type session struct {
	rest    rest.Interface
	dynamic *dynamic.DynamicClient
	// brief asks for an object's metadata alone, which spares both ends a copy of a large spec.
	brief *dynamic.DynamicClient
}

func newSession(connection Connection, userAgent string) (*session, error) {
	config, err := connection.restConfig()
	if err != nil {
		return nil, err
	}
	config = dynamic.ConfigFor(config)
	config.UserAgent = userAgent
	config.QPS = -1 // Terraform's parallelism and the server's own fairness limit the load.
	config.WarningHandlerWithContext = warningHandler{}
	transport, err := rest.TransportFor(config)
	if err != nil {
		return nil, err
	}
	httpClient := &http.Client{Transport: interruptible{transport}}
	whole, err := rest.UnversionedRESTClientForConfigAndClient(config, httpClient)
	if err != nil {
		return nil, err
	}
	config.AcceptContentTypes = "application/json;as=PartialObjectMetadata;g=meta.k8s.io;v=v1,application/json"
	brief, err := rest.UnversionedRESTClientForConfigAndClient(config, httpClient)
	if err != nil {
		return nil, err
	}
	return &session{rest: singleAttempt{whole}, dynamic: dynamic.New(singleAttempt{whole}), brief: dynamic.New(singleAttempt{brief})}, nil
}

func (s *session) resource(ref Ref) dynamic.ResourceInterface {
	return s.dynamic.Resource(ref.Resource).Namespace(ref.Namespace)
}

// resourceForWrite answers a dry run with metadata alone, since only its verdict counts.
func (s *session) resourceForWrite(ref Ref, dryRun bool) dynamic.ResourceInterface {
	if dryRun {
		return s.brief.Resource(ref.Resource).Namespace(ref.Namespace)
	}
	return s.resource(ref)
}

// within aims a request that the dynamic client cannot make at the collection that holds ref.
func within(request *rest.Request, ref Ref) *rest.Request {
	root := "apis"
	if ref.Resource.Group == "" {
		root = "api"
	}
	return request.AbsPath(root, ref.Resource.Group, ref.Resource.Version).
		NamespaceIfScoped(ref.Namespace, ref.Namespace != "").Resource(ref.Resource.Resource)
}

// singleAttempt turns client-go's own retries off. They would sleep through an attempt's
// time limit, and so make a request that was only throttled look like one that may have landed.
type singleAttempt struct{ rest.Interface }

func (c singleAttempt) Get() *rest.Request    { return c.Interface.Get().MaxRetries(0) }
func (c singleAttempt) Post() *rest.Request   { return c.Interface.Post().MaxRetries(0) }
func (c singleAttempt) Delete() *rest.Request { return c.Interface.Delete().MaxRetries(0) }
func (c singleAttempt) Patch(patchType types.PatchType) *rest.Request {
	return c.Interface.Patch(patchType).MaxRetries(0)
}

// interruptible ends a request with its context, even while it waits for a credentials
// plugin, which client-go runs with no limit.
type interruptible struct{ http.RoundTripper }

func (t interruptible) RoundTrip(request *http.Request) (*http.Response, error) {
	type answer struct {
		response *http.Response
		err      error
	}
	ctx, answered := request.Context(), make(chan answer, 1)
	go func() {
		response, err := t.RoundTripper.RoundTrip(request) //nolint:bodyclose // The caller closes it, or else the context has.
		answered <- answer{response, err}
	}()
	select {
	case a := <-answered:
		return a.response, a.err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}
