package model

import (
	"errors"
	"net/http"
	"slices"
	"strings"
)

// The values of Function.Type. The runtime does nothing for graphql and odata.
const (
	RESTFunction       = "rest"
	AsyncAPIFunction   = "asyncapi"
	RPCFunction        = "rpc"
	ExpressionFunction = "expression"
	CustomFunction     = "custom"
)

// The values of Operation.Prefix that the stock images serve.
const (
	Sysout  = "sysout"
	REST    = "rest"
	Knative = "knative"
	Service = "service"
	Script  = "script"
)

// Operation is a function's operation, taken apart as the runtime does for its type.
type Operation struct {
	// Of a rest or asyncapi function, File#ID, and of an rpc function, File#Service#ID.
	// File may be an alias: see Workflow.URIAliases.
	File, Service, ID string

	// Of a custom function, Prefix:Rest. For sysout, Rest is the level.
	Prefix, Rest string
	// Of the custom operations rest:Method:URL and knative:URL?method=Method. Method is in capitals.
	Method, URL string
}

// ParseOperation takes the operation apart. Its error is why the runtime's build would
// fail, reads on from the word "operation", and never quotes it: a URL may hold a password.
func (f *Function) ParseOperation() (Operation, error) {
	text := f.Operation.Value
	parts := strings.Split(strings.TrimRight(text, "#"), "#") // Java's split drops empty parts at the end
	switch f.Type.Value {
	case RESTFunction, AsyncAPIFunction:
		if len(parts) != 2 || parts[0] == "" {
			return Operation{}, errors.New("is not of the form file#operationId")
		}
		return Operation{File: parts[0], ID: parts[1]}, nil
	case RPCFunction:
		if len(parts) != 3 || parts[0] == "" {
			return Operation{}, errors.New("is not of the form file#service#method")
		}
		return Operation{File: parts[0], Service: parts[1], ID: parts[2]}, nil
	case CustomFunction:
		return parseCustom(text)
	}
	return Operation{}, nil
}

func parseCustom(text string) (Operation, error) {
	var op Operation
	op.Prefix, op.Rest, _ = strings.Cut(text, ":")
	switch op.Prefix {
	case Sysout:
		if !slices.Contains([]string{"", "TRACE", "DEBUG", "INFO", "WARN", "ERROR"}, op.Rest) {
			return op, errors.New("has a level other than TRACE, DEBUG, INFO, WARN or ERROR")
		}
	case REST:
		op.URL = op.Rest
		if method, url, found := strings.Cut(op.Rest, ":"); found {
			op.Method, op.URL = strings.ToUpper(method), url
		}
	case Knative:
		return parseKnative(op)
	}
	return op, nil
}

func parseKnative(op Operation) (Operation, error) {
	service, query, _ := strings.Cut(op.Rest, "?")
	op.Method, op.URL = http.MethodPost, service
	asCloudEvent := false
	for parameter := range strings.SplitSeq(query, "&") {
		switch name, value, _ := strings.Cut(parameter, "="); name {
		case "method":
			op.Method = strings.ToUpper(value)
		case "asCloudEvent":
			asCloudEvent = strings.EqualFold(value, "true")
		}
	}
	switch {
	case op.Method != http.MethodGet && op.Method != http.MethodPost:
		return op, errors.New("has a method other than GET or POST")
	case op.Method == http.MethodGet && asCloudEvent:
		return op, errors.New("has asCloudEvent=true with the method GET, and a CloudEvent needs POST")
	}
	return op, nil
}

// DoesNothing reports whether no image has code for the function's type, so that a call passes in silence.
func (f *Function) DoesNothing() bool {
	return f.Type.Value == "graphql" || f.Type.Value == "odata"
}

// IsStock reports whether the stock images serve a custom operation. Any other does nothing without an add-on.
func (op Operation) IsStock() bool {
	return slices.Contains(StockPrefixes(), op.Prefix)
}

// StockPrefixes returns the custom operations that the stock images serve.
func StockPrefixes() []string {
	return []string{Sysout, REST, Knative, Service, Script}
}
