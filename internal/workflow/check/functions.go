package check

import (
	"slices"
	"strings"
	"unicode"

	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/model"
)

// checkFunctions checks each call and each sub-flow. The runtime builds only the functions that are called.
func (c *checker) checkFunctions() {
	for action := range c.workflow.AllActions() {
		if action.Call != nil {
			c.checkCall(action.Call)
		}
		if action.SubFlow.IsKnown() {
			c.checkSubFlow(action.SubFlow)
		}
	}
	for _, function := range c.workflow.Functions {
		if c.called[function] && function.Operation.IsKnown() && !function.Type.Unknown {
			c.checkOperation(function)
		}
		if operation, err := function.ParseOperation(); err == nil && function.Type.Value != model.CustomFunction && !function.Type.Unknown {
			c.checkDeployed(function.Operation.Path, operation.File)
		}
	}
}

func (c *checker) checkCall(call *model.Call) {
	function := call.Function.Target
	if function == nil {
		c.checkUndeclared(call.Function.Text)
		return
	}
	c.called[function] = true
	arguments := call.Arguments
	operation, _ := function.ParseOperation()
	needed := map[string]string{model.Sysout: "message", model.Script: "script"}[operation.Prefix]
	switch {
	case arguments.Unknown:
	case needed != "" && tree.Get(arguments.Value, needed) == nil:
		c.errorf(missingArgument, call.Path, "calls a %s function, which needs arguments.%s.", operation.Prefix, needed)
	case function.Type.Value == model.ExpressionFunction && arguments.IsSet() && !tree.Equal(arguments.Value, map[string]any{}):
		c.noteIgnored(arguments.Path, ignoredFeature{argumentsIgnored, "an expression function reads the state's data, and never its arguments",
			"Shape its input with actionDataFilter.fromStateData."})
	}
}

// checkUndeclared lets pass a name like rpc:division, which an add-on may serve with no definition.
func (c *checker) checkUndeclared(name model.Text) {
	namespace, rest, _ := strings.Cut(name.Value, ":")
	isNamespaced := isFileName(namespace) && namespace != "fn" && rest != "" && rest[0] != ' '
	if _, isSlip := c.suggester.closest(name.Value, c.catalogs.functions.names); isSlip || !isNamespaced {
		c.undefined(name, c.catalogs.functions)
	} else if !c.catalogs.functions.incomplete && !c.mayHaveAddOn(namespace) {
		c.warnf(needsAddOn, name.Path, "%s is not in functions, so the build fails unless the image has an add-on for that namespace.", tree.Quote(name.Value))
	}
}

// mayHaveAddOn reports whether a prefix is that of one of SonataFlow's own add-ons, in an image that the author builds.
func (c *checker) mayHaveAddOn(prefix string) bool {
	return c.Target != Operator && slices.Contains([]string{"camel", "dmn", "jwt-parser"}, prefix)
}

func (c *checker) checkOperation(function *model.Function) {
	at := function.Operation.Path
	operation, err := function.ParseOperation()
	_, isAlias := c.workflow.URIAliases[operation.File]
	switch {
	case err != nil:
		c.errorf(invalidOperation, at, "%s.", err).Detail = typeAdvice(function)
	case function.DoesNothing():
		c.warnf(functionDoesNothing, function.Type.Path, "is %s, which the runtime does not have: a call does nothing, and reports nothing.", function.Type.Value).
			Detail = "Call the service over HTTP, with type: custom and an operation such as rest:post:https://example.com/path."
	case isAlias && c.Target == Operator:
		c.errorf(lostAlias, at, "uses an alias from extensions, which the CRD cannot hold, so the build finds no such file.").
			Detail = "Write the file's path or URL in place of the alias, or use the gitops profile."
	case function.Type.Value != model.CustomFunction:
	case !operation.IsStock() && !c.mayHaveAddOn(operation.Prefix):
		// An operation with no prefix may be a URL with a password, so it is not shown.
		c.warnf(needsAddOn, at, "starts with none of %s, so a call does nothing, and reports nothing, unless the image has an add-on for it.%s",
			tree.Either(model.StockPrefixes()), c.suggester.didYouMean(operation.Prefix, model.StockPrefixes())).Detail = typeAdvice(function)
	case operation.Prefix == model.REST && !slices.Contains([]string{"", "GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS", "TRACE", "CONNECT"}, operation.Method):
		c.warnf(restMethod, at, "has no HTTP method, so the runtime takes the text up to the next colon for one.").
			Detail = "Write the method first, as in rest:get:https://example.com/path."
	}
}

// checkDeployed warns of a file that nothing brings along. The build loads it, whether or not a state needs it.
func (c *checker) checkDeployed(at tree.Path, uri string) {
	_, isAlias := c.workflow.URIAliases[uri]
	isURL := strings.Contains(uri, "://") && !strings.HasPrefix(uri, "classpath:")
	if c.Alone && c.Target == Operator && uri != "" && !isURL && !isAlias {
		c.warnf(fileNotDeployed, at, "names the file %s, and no file is deployed with this workflow, so the build will not find it.", tree.Quote(uri)).
			Detail = "Put the workflow and its files in a folder, and set project_dir. Or list ConfigMaps that hold them in resources."
	}
}

// typeAdvice guesses the type that an operation was written for.
func typeAdvice(function *model.Function) string {
	text, current := function.Operation.Value, function.Type.Value
	prefix, _, _ := strings.Cut(text, ":")
	switch {
	case current != model.CustomFunction && slices.Contains(model.StockPrefixes(), prefix):
		return "For this operation, set type: custom."
	case current != model.RESTFunction && current != model.RPCFunction && strings.Count(text, "#") == 1:
		return "For an operation of an OpenAPI specification, set type: rest."
	case prefix == "http" || prefix == "https":
		return "To call a URL with no specification, set type: custom and write the operation as rest:get:URL."
	case model.IsComputed(text) && !strings.HasPrefix(text, "./"):
		return "For an expression, set type: expression."
	case current == model.RESTFunction && !strings.Contains(text, "#"):
		return "In YAML, a # after a space begins a comment."
	}
	return ""
}

func (c *checker) checkSubFlow(id model.Text) {
	// The runtime makes a Java field's name of the part after the last dot.
	isOdd := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' && r != '$' }
	const whatItIs = "A sub-flow is a workflow file that is deployed with this one and known by its own id. It is never another SonataFlow."
	switch {
	case strings.ContainsFunc(id.Value[strings.LastIndexByte(id.Value, '.')+1:], isOdd):
		c.errorf(invalidSubFlowID, id.Path, "%s has more than letters, digits and underscores, and the runtime makes a Java name of it.", tree.Quote(id.Value)).
			Detail = whatItIs + " Change its id, and this reference, to one such as sendInvoice."
	case c.Alone && c.Target == Operator && id.Value != c.ResourceName:
		c.warnf(subFlowNotDeployed, id.Path, "%s is a sub-flow, and no file is deployed with this workflow, so the build will not find it.", tree.Quote(id.Value)).
			Detail = whatItIs + " Deploy its file with this one. To reach another SonataFlow, call its URL or send it an event."
	}
}
