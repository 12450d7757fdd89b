package eval

import (
	"strconv"
	"strings"
	"sync"

	"github.com/itchyny/gojq"

	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/jq"
)

// builtin returns what stands for a call to a function or a format that the expression does not define.
func (r *rewriter) builtin(name string, arguments ...*gojq.Query) *gojq.Query {
	signature := jq.Signature{Name: name, Arity: len(arguments)}
	if !signature.IsBuiltIn() {
		return call("error", literal(noSuchFunction(signature)))
	}
	if definition := definitionOf(signature.String()); definition != nil {
		return r.callDefinition(definition, arguments...)
	}
	same := call(name, arguments...)
	if strings.HasPrefix(name, "@") {
		same.Term = &gojq.Term{Type: gojq.TermTypeFormat, Format: name}
	}
	switch name {
	case "arrays", "booleans", "empty", "finites", "first", "infinite", "isfinite", "isinfinite", "isnormal", "iterables",
		"nan", "normals", "not", "nulls", "numbers", "objects", "path", "scalars", "select", "strings", "type",
		"until", "values", "while", "in", "range", "recurse":
		return same // it takes the same time for every input, or else steps that gojq counts
	case "all", "any", "map", "startswith", "endswith":
		return &gojq.Query{Term: group(pipe(call("_weigh_items"), same))}
	case "builtins", "debug_scope", "uriparse":
		return call("_unsupported", literal(signature.String()))
	}
	return &gojq.Query{Term: group(pipe(call("_weigh"), same))}
}

func noSuchFunction(signature jq.Signature) string {
	return "the runtime has no function " + signature.String()
}

// definitions holds, for a signature, the parameters and the body of what takes its place. They are
// not rewritten, so the functions in them are gojq's own, or those of natives.go if they start with _.
const definitions = `
=/2              (p; $v): _touch_paths([path(p)]; false) | p = $v
|=/2             (p; f): _touch_paths([path(p)]; false) | p |= (f, error("|= got no value to store"))
op=/3            (p; $op; $v): _touch_paths([path(p)]; $op != "//") | p |= _operate($op; .; $v)
map_values/1     (f): _weigh_items | .[] |= (f, error("map_values got no value to store"))
setpath/2        ($p; $v): _touch_paths([$p]; false) | setpath($p; $v)
getpath/1        (p): getpath(p | _weigh)
del/1            (p): _weigh | delpaths([path(p)] | _weigh_to_sort)
delpaths/1       (ps): _weigh | delpaths(ps | _weigh_to_sort)
paths/0          : _weigh | paths(. != null) | _touch
paths/1          (f): _weigh | paths(f) | _touch
leaf_paths/0     : _weigh | paths(scalars) | _touch
../0             : recurse(_weigh_items | .[]?)
recurse/0        : recurse(_weigh_items | .[]?; . != null)
recurse_down/0   : recurse(_weigh_items | .[]?; . != null)
recurse/1        (f): recurse(f; . != null)
error/0          : values | _weigh | error
error/1          (message): message | values | _weigh | error
limit/2          ($n; g): if $n < 0 then g else limit($n | floor; g) end
first/0          : _refuse_string | .[0]
last/0           : _refuse_string | .[-1]
last/1           (g): reduce g as $item (null; $item)
nth/1            ($n): _refuse_string | .[$n | _key]
nth/2            ($n; g): if $n < 0 then error("nth takes no negative index") else reduce limit($n + 1; g) as $item (null; $item) end
length/0         : if type == "string" then _touch else . end | length | _narrow
has/1            (key): if . == null then false else has(key) end
keys/0           : _weigh_items | keys
keys_unsorted/0  : _weigh_items | keys
to_entries/0     : _weigh_items | to_entries
with_entries/1   (f): _weigh_items | with_entries(f)
add/0            : _weigh | if all(type != "number") then add else reduce .[] as $item (null; _operate("+"; .; $item)) end
reverse/0        : _touch | if length == 0 then [] else reverse end
transpose/0      : _weigh | _weigh_product(map(length) | max; length) | transpose
sort/0           : _weigh_to_sort | sort
unique/0         : _weigh_to_sort | unique
sort_by/1        (f): _weigh_items | sort_by(f | _weigh_to_sort)
unique_by/1      (f): _weigh_items | unique_by(f | _weigh_to_sort)
group_by/1       (f): _weigh_items | group_by(f | _weigh_to_sort)
min_by/1         (f): _weigh_items | min_by(f | _weigh)
max_by/1         (f): _weigh_items | max_by(f | _weigh)
contains/1       ($x): _weigh_search($x) | contains($x)
inside/1         ($x): _weigh_search($x) | inside($x)
index/1          ($x): _weigh_search($x) | index($x)
rindex/1         ($x): _weigh_search($x) | rindex($x)
indices/1        ($x): _weigh_search($x) | indices($x)
ltrimstr/1       ($x): _touch | ltrimstr($x)? // .
rtrimstr/1       ($x): _touch | rtrimstr($x)? // .
split/1          ($x): if type == "string" then _operate("/"; .; $x) else split($x) end
test/1           ($re): _weigh_match($re; null) | test($re)
test/2           ($re; $flags): _weigh_match($re; $flags) | test($re; $flags)
match/1          ($re): _weigh_match($re; null) | match($re)
match/2          ($re; $flags): _weigh_match($re; $flags) | match($re; $flags)
capture/1        ($re): _weigh_match($re; null) | capture($re)
capture/2        ($re; $flags): _weigh_match($re; $flags) | capture($re; $flags)
scan/1           ($re): _weigh_match($re; "g") | scan($re)
scan/2           ($re; $flags): _weigh_match($re; $flags + "g") | scan($re; $flags)
splits/1         ($re): _weigh_match($re; "g") | splits($re)
splits/2         ($re; $flags): _weigh_match($re; $flags + "g") | splits($re; $flags)
split/2          ($re; $flags): _weigh_match($re; $flags + "g") | split($re; $flags)
sub/2            ($re; f): null as $flags | ` + substitute + `
sub/3            ($re; f; $flags): ` + substitute + `
gsub/2           ($re; f): "g" as $flags | ` + substitute + `
gsub/3           ($re; f; $more): ($more + "g") as $flags | ` + substitute + `
explode/0        : _weigh_product(utf8bytelength; 1) | explode
join/1           ($x): _weigh_items | _join([.[]]; $x)
tostring/0       : _tostring
@text/0          : _tostring
tojson/0         : _tojson
@json/0          : _tojson
fromjson/0       : _weigh_product(utf8bytelength / 2; 1) | fromjson | _copy
tonumber/0       : _tonumber
@uri/0           : _tostring | _uriencode
uridecode/0      : _uridecode
atan2/2          (a; b): atan2(a; b) | _narrow
pow/2            (a; b): pow(a; b) | _narrow
now/0            : _milliseconds / 1000.0
timestamp/0      : _milliseconds
strftime/1       (layout): _format_time(layout; "UTC")
strftime/2       (layout; zone): _format_time(layout; zone)
strptime/1       (layout): _parse_time(layout; "UTC")
strptime/2       (layout; zone): _parse_time(layout; zone)
random/0         : 0.5
uuid4/0          : _uuid
hostname/0       : "localhost"
hostname/1       (form): "localhost"
`

// substitute replaces the matches in one pass. gojq's own sub copies the text for each.
const substitute = `_weigh_match($re; $flags) | _replace([match($re; $flags) | .text = first(.captures | _captures | f)])`

// parsedDefinitions parses each definition when it is first needed.
var parsedDefinitions = sync.OnceValue(func() map[string]func() *gojq.FuncDef {
	parsed := map[string]func() *gojq.FuncDef{}
	for i, line := range strings.Split(strings.TrimSpace(definitions), "\n") {
		signature, definition, _ := strings.Cut(line, " ")
		parsed[signature] = sync.OnceValue(func() *gojq.FuncDef {
			query, err := gojq.Parse("def _runtime" + strconv.Itoa(i) + definition + ";")
			if err != nil {
				panic(err)
			}
			return query.FuncDefs[0]
		})
	}
	return parsed
})

// definitionOf returns the definition for a signature, or nil.
func definitionOf(signature string) *gojq.FuncDef {
	if parse := parsedDefinitions()[signature]; parse != nil {
		return parse()
	}
	return nil
}
