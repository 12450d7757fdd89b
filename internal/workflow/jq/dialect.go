// Package jq describes the jq that runs a workflow's expressions: jackson-jq
// 1.0.0-preview.20240207 in its mode for jq 1.6, with its extra module.
package jq

import (
	"slices"
	"strconv"
	"strings"
	"sync"
)

// The variables that the runtime defines in every expression.
const (
	Constants = "$CONST"
	Secrets   = "$SECRET"
	Workflow  = "$WORKFLOW"
)

// Variables returns the variables of every workflow. The last three describe the latest response to a rest: call.
func Variables() []string {
	return []string{Constants, Secrets, Workflow, "$statusCode", "$statusMessage", "$responseHeaders"}
}

// WorkflowKeys returns the keys of $WORKFLOW, with those of SonataFlow's own modules. Reading another throws.
func WorkflowKeys() []string {
	return []string{
		"id", "instanceId", "name", "headers", "input", "prevActionResult",
		"identity", "python", "statusCode", "statusMessage", "responseHeaders",
	}
}

// signatures lists every function and format, each with the numbers of arguments that it takes.
const signatures = `@base64/0 @base64d/0 @csv/0 @html/0 @json/0 @sh/0 @text/0 @tsv/0 @uri/0
acos/0 add/0 all/012 any/012 arrays/0 ascii_downcase/0 ascii_upcase/0 asin/0 atan/0 atan2/2 booleans/0 builtins/0
capture/12 cbrt/0 combinations/01 contains/1 cos/0 cosh/0 debug_scope/0 del/1 delpaths/1 empty/0 endswith/1
error/01 exp/0 exp10/0 exp2/0 explode/0 expm1/0 finites/0 first/01 flatten/01 floor/0 from_entries/0 fromjson/0
getpath/1 group_by/1 gsub/23 has/1 hostname/01 implode/0 in/1 index/1 indices/1 infinite/0 inside/1 isfinite/0
isinfinite/0 isnan/0 isnormal/0 iterables/0 join/1 keys/0 keys_unsorted/0 last/01 leaf_paths/0 length/0 limit/2
log/0 log10/0 log1p/0 log2/0 ltrimstr/1 map/1 map_values/1 match/12 max/0 max_by/1 min/0 min_by/1 nan/0 normals/0
not/0 now/0 nth/12 nulls/0 numbers/0 objects/0 path/1 paths/01 pow/2 random/0 range/123 recurse/012 recurse_down/0
reverse/0 rindex/1 round/0 rtrimstr/1 scalars/0 scan/12 select/1 setpath/2 sin/0 sinh/0 sort/0 sort_by/1 split/12
splits/12 sqrt/0 startswith/1 strftime/12 strings/0 strptime/12 sub/23 tan/0 tanh/0 test/12 timestamp/0
to_entries/0 tojson/0 tonumber/0 tostring/0 transpose/0 type/0 unique/0 unique_by/1 until/2 uridecode/0 uriparse/0
utf8bytelength/0 uuid4/0 values/0 walk/1 while/2 with_entries/1`

// Functions maps the name of each function and format to the numbers of arguments that it takes.
// The map is shared, and must not be changed.
var Functions = sync.OnceValue(func() map[string][]int {
	functions := map[string][]int{}
	for signature := range strings.FieldsSeq(signatures) {
		name, digits, _ := strings.Cut(signature, "/")
		for _, digit := range digits {
			functions[name] = append(functions[name], int(digit-'0'))
		}
	}
	return functions
})

// Signature identifies a function or a format, such as map/1 or @csv/0.
type Signature struct {
	Name  string
	Arity int
}

func (s Signature) String() string { return s.Name + "/" + strconv.Itoa(s.Arity) }

// IsBuiltIn reports whether the runtime has the function.
func (s Signature) IsBuiltIn() bool { return slices.Contains(Functions()[s.Name], s.Arity) }
