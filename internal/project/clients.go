package project

import (
	"net/url"
	"path"
	"strings"
)

// clientName returns the name that the runtime's build gives the REST client of a function. It follows
// from the specification's file name, unless the workflow has an alias or a property names another strategy.
func (p *Project) clientName(f *flow, b *binding, defined *definedProperties) (name string, known bool) {
	const strategyProperty = "kogito.sw.operationIdStrategy"
	strategy, id := strings.TrimSpace(defined.values[strategyProperty]), p.runtimeID(f)
	location := strings.TrimPrefix(b.uri, "classpath:")
	if remote, err := url.Parse(b.uri); err == nil && isElsewhere(b.uri) {
		location = remote.Path
	}
	switch {
	case strategy == "" && defined.has(strategyProperty), strings.Contains(strategy, "$"), strategy == "FUNCTION_NAME" && id == "":
		return "", false
	case b.alias != "":
		return b.alias, true
	case strategy == "FULL_URI":
		return strings.TrimLeft(location, "/"), true
	case strategy == "FUNCTION_NAME":
		return id + "_" + b.function.Name.Value, true
	case strategy == "SPEC_TITLE" && b.spec == nil:
		return "", false
	case strategy == "SPEC_TITLE":
		return b.spec.root().Get("info", "title").Text(), true
	}
	return path.Base(location), true
}
