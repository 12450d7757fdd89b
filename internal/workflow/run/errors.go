package run

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/model"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/run/limit"
)

// failureError fails the run. Its text names the state and the cause.
type failureError struct{ text string }

func (e *failureError) Error() string { return e.text }

func (t *task) fail(cause string) error { return &failureError{t.place() + ": " + cause} }

// exceptionError is a Java exception, which a state's onErrors may catch.
type exceptionError struct {
	// What onErrors is matched against. Only the exception of a failed call has a code.
	code, class, message string
	// cause is what the result says if nothing catches it.
	cause string
}

func (e *exceptionError) Error() string { return e.cause }

// illegalArgument is the class of what an expression throws.
const illegalArgument = "java.lang.IllegalArgumentException"

// unhandled turns an exception into a failure, where no handler can catch it.
func (t *task) unhandled(err error) error {
	if exception, ok := errors.AsType[*exceptionError](err); ok {
		return t.fail(exception.cause)
	}
	return err
}

// callException returns what a call throws for an error code, such as an HTTP status.
func callException(code, message string) *exceptionError {
	return &exceptionError{
		code:    code,
		class:   "org.kie.kogito.internal.process.workitem.WorkItemExecutionException",
		message: cmp.Or(message, "WorkItem execution failed with error code "+code),
	}
}

// exceptionOf returns what a call throws for an outcome's error: a Java class, with or without
// a colon and a message, or else a code. A code with spaces in it is the message too.
func exceptionOf(o outcome) *exceptionError {
	class, message, _ := strings.Cut(o.error, ":")
	if dot := strings.LastIndexByte(class, '.'); dot > 0 && looksLikeClass(class) && unicode.IsUpper(rune(class[dot+1])) {
		return &exceptionError{class: class, message: cmp.Or(o.message, strings.TrimSpace(message))}
	}
	if strings.Contains(o.error, " ") {
		return callException(o.error, cmp.Or(o.message, o.error))
	}
	return callException(o.error, o.message)
}

// looksLikeClass reports whether a code could be the name of a Java class, as even one word could.
func looksLikeClass(code string) bool {
	return !slices.ContainsFunc(strings.Split(code, "."), func(word string) bool {
		first, _ := utf8.DecodeRuneInString(word)
		return word == "" || unicode.IsDigit(first) || strings.ContainsFunc(word, func(r rune) bool { return !isJavaNameRune(r) })
	})
}

func isJavaNameRune(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_' || r == '$'
}

// rules returns the runtime's tests of a handler's code. It tries each on all handlers before the next.
func (e *exceptionError) rules() []func(code string) bool {
	return []func(string) bool{
		func(code string) bool { return e.code != "" && code[strings.LastIndexByte(code, ':')+1:] == e.code },
		func(code string) bool { return code == e.class },
		func(code string) bool { return !looksLikeClass(code) && code == e.message },
		func(code string) bool {
			found, _ := regexp.MatchString(code, e.message)
			return found && !looksLikeClass(code) && e.message != ""
		},
		// Whatever a call throws reaches the workflow as, or inside, a RuntimeException.
		func(code string) bool {
			return code == "java.lang.RuntimeException" || code == "java.lang.Exception" || code == "java.lang.Throwable"
		},
		func(code string) bool { return code == e.code },
	}
}

// handlerFor returns the entry of the state's onErrors that catches an error, or nil.
func (t *task) handlerFor(err error) *model.ErrorHandler {
	exception, ok := errors.AsType[*exceptionError](err)
	if !ok || !t.state.HandlesErrors() {
		return nil
	}
	for _, rule := range exception.rules() {
		matching := slices.DeleteFunc(slices.Clone(t.state.OnErrors), func(handler *model.ErrorHandler) bool {
			return !slices.ContainsFunc(handler.Errors, func(ref model.Ref[model.Error]) bool {
				const workPerRule = 40
				t.budget.Spend(workPerRule * limit.TextSize(len(ref.Target.Code.Value)+len(exception.message)))
				return rule(ref.Target.Code.Value)
			})
		})
		if len(matching) == 0 {
			continue
		}
		if slices.ContainsFunc(matching, func(other *model.ErrorHandler) bool { return targetOf(other.Exit) != targetOf(matching[0].Exit) }) {
			t.caution("several entries of onErrors match one error equally well. This run took the first, and the runtime may take another.")
		}
		return matching[0]
	}
	return nil
}

// timerFired returns the exception that the runtime offers to onErrors when any timer fires.
// If no handler takes it, it returns nil, and the state goes on.
func (t *task) timerFired() error {
	if exception := callException("TimedOut", ""); t.handlerFor(exception) != nil {
		return exception
	}
	return nil
}
