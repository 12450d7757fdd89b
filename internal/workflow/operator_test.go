package workflow

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/serverlessworkflow/sdk-go/v2/model"

	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/grammar"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/source"
)

// rewrite plays the operator: it decodes a flow with sdk-go and writes it back.
func rewrite(flow map[string]any) (rewritten map[string]any, err error) {
	for key, value := range flow {
		_, isText := value.(string)
		if f := grammar.Workflow.Field(key); f == nil || isText && f.Is(grammar.Includable) {
			return nil, errors.New("sdk-go might read a file")
		}
	}
	if slices.ContainsFunc(tree.At[[]any](flow, "auth"), func(item any) bool { return tree.At[string](item) != "" }) {
		return nil, errors.New("sdk-go would read a file")
	}
	defer func() {
		if reason := recover(); reason != nil {
			err = fmt.Errorf("sdk-go panicked: %v", reason)
		}
	}()
	var decoded model.Workflow
	if err := transcode(flow, &decoded); err != nil {
		return nil, err
	}
	text, err := json.Marshal(&decoded)
	if err != nil {
		return nil, err
	}
	file, problems := source.Parse(string(text), isVersion)
	if file == nil {
		return nil, fmt.Errorf("%v", problems)
	}
	rewritten = tree.At[map[string]any](file.Value)
	maps.DeleteFunc(rewritten, func(key string, _ any) bool { return grammar.Workflow.Field(key).Is(grammar.FileOnly) })
	return rewritten, nil
}

func transcode(from, to any) error {
	text, err := json.Marshal(from)
	if err != nil {
		return err
	}
	return json.Unmarshal(text, to)
}

// rewrites returns a flow after one write-back and after two.
func rewrites(t testing.TB, flow map[string]any) []map[string]any {
	t.Helper()
	once, err := rewrite(flow)
	if err != nil {
		t.Fatalf("the operator fails: %v", err)
	}
	twice, err := rewrite(once)
	if err != nil {
		t.Fatalf("the operator fails the second time: %v", err)
	}
	return []map[string]any{once, twice}
}

// jsonFields returns the types of a struct's fields by key, with those of embedded structs.
func jsonFields(structs ...reflect.Type) map[string]reflect.Type {
	fields := map[string]reflect.Type{}
	for _, s := range structs {
		for f := range s.Fields() {
			switch key, _, _ := strings.Cut(f.Tag.Get("json"), ","); {
			case key == "" && f.Anonymous:
				maps.Copy(fields, jsonFields(f.Type))
			case key != "-":
				fields[key] = f.Type
			}
		}
	}
	return fields
}

func TestGrammarHasTheKeysOfTheOperatorsTypes(t *testing.T) {
	var compare func(path string, s *grammar.Shape, fields map[string]reflect.Type)
	compare = func(path string, s *grammar.Shape, fields map[string]reflect.Type) {
		for _, f := range s.Fields {
			goType, found := fields[f.Name]
			delete(fields, f.Name)
			if !found {
				if f.Name != "extensions" && f.Name != "$schema" {
					t.Errorf("sdk-go has no %s.%s", path, f.Name)
				}
				continue
			}
			inner := f.Shape
			if inner.Kind == grammar.List {
				inner, goType = inner.Item, goType.Elem()
			}
			if goType.Kind() == reflect.Pointer {
				goType = goType.Elem()
			}
			if enum, ok := reflect.Zero(goType).Interface().(interface{ KindValues() []string }); ok && f.Name != "expressionLang" {
				current := slices.DeleteFunc(enum.KindValues(), func(value string) bool { return grammar.Replacement(value) != "" })
				if !slices.Equal(slices.Sorted(slices.Values(current)), slices.Sorted(slices.Values(inner.Enum))) {
					t.Errorf("%s.%s takes %v, and %v in sdk-go", path, f.Name, inner.Enum, enum.KindValues())
				}
			}
			if inner.Kind == grammar.Object && inner.Variants == nil {
				compare(path+"."+f.Name, inner, jsonFields(goType))
			}
		}
		for key := range fields {
			t.Errorf("the grammar has no %s.%s", path, key)
		}
	}
	compare("workflow", grammar.Workflow, jsonFields(reflect.TypeFor[model.Workflow]()))
	for wrapper, goType := range jsonFields(reflect.TypeFor[model.State]()) {
		if stateType := strings.ToLower(strings.TrimSuffix(wrapper, "State")); grammar.IsWrapper(wrapper) && grammar.Replacement(stateType) == "" {
			variant := grammar.State.Variants[stateType]
			compare(wrapper, variant, jsonFields(reflect.TypeFor[model.BaseState](), goType.Elem()))
		}
	}
	for scheme, properties := range map[string]any{"basic": model.BasicAuthProperties{}, "bearer": model.BearerAuthProperties{}} {
		fields := jsonFields(reflect.TypeFor[model.Auth]())
		fields["properties"] = reflect.TypeOf(properties)
		compare(scheme, grammar.Auth.Variants[scheme], fields)
	}
}
