package check

import "github.com/kubecr/terraform-provider-kubecr/internal/workflow/stored"

// The names of the findings. Users write them in checks.ignore, so they never change.
const (
	conflictingKeys   = "conflicting-keys"
	duplicateName     = "duplicate-name"
	fileReference     = "file-reference"
	invalidValue      = "invalid-value"
	missingKey        = "missing-key"
	misspeltKey       = "misspelt-key"
	undefinedName     = "undefined-name"
	unknownKey        = "unknown-key"
	unsupportedKey    = "unsupported-key"
	wrongType         = "wrong-type"
	refusedAsWritten  = "refused-as-written"
	numericVersion    = "numeric-version"
	idIgnored         = "id-ignored"
	extensionsIgnored = "extensions-ignored"
	inlineSchema      = "inline-schema"
	nestedMetadata    = "nested-metadata"

	// UnsupportedLanguage is also for the annotation that overrides expressionLang.
	UnsupportedLanguage = "unsupported-language"

	unreachableState      = "unreachable-state"
	noEnd                 = "no-end"
	endlessLoop           = "endless-loop"
	invalidCompensation   = "invalid-compensation"
	loopToStart           = "loop-to-start"
	switchInputFilter     = "switch-input-filter"
	singlePath            = "single-path"
	noDefaultCondition    = "no-default-condition"
	missingEventTimeout   = "missing-event-timeout"
	missingIterationParam = "missing-iteration-param"
	errorWithoutCode      = "error-without-code"
	invalidDuration       = "invalid-duration"
	awaitsProducedEvent   = "awaits-produced-event"

	invalidOperation    = "invalid-operation"
	missingArgument     = "missing-argument"
	lostAlias           = "lost-alias"
	functionDoesNothing = "function-does-nothing"
	needsAddOn          = "needs-add-on"
	restMethod          = "rest-method"
	invalidSubFlowID    = "invalid-subflow-id"
	subFlowNotDeployed  = "subflow-not-deployed"
	fileNotDeployed     = "file-not-deployed"

	jqSyntax          = "jq-syntax"
	jqFunction        = "jq-function"
	jqVariable        = "jq-variable"
	misplacedFn       = "misplaced-fn"
	sentAsText        = "sent-as-text"
	textIsEvaluated   = "text-is-evaluated"
	unclosedWrapper   = "unclosed-expression"
	injectIsLiteral   = "inject-is-literal"
	destinationIsPath = "destination-not-a-path"
	itemIsVariable    = "item-is-a-variable"

	retriesIgnored     = "retries-ignored"
	scheduleIgnored    = "schedule-ignored"
	continueAsIgnored  = "continue-as-ignored"
	timeoutIgnored     = "timeout-ignored"
	modeIgnored        = "mode-ignored"
	versionIgnored     = "subflow-version-ignored"
	resultEventIgnored = "result-event-ignored"
	onErrorsIgnored    = "on-errors-ignored"
	compensateIgnored  = "compensate-ignored"
	argumentsIgnored   = "arguments-ignored"
)

// Names returns the names of the findings that may be silenced, which is all but stored.OperatorCannotRead.
func Names() []string {
	return []string{
		conflictingKeys, duplicateName, fileReference, invalidValue, missingKey, misspeltKey, undefinedName, unknownKey, unsupportedKey, wrongType,
		refusedAsWritten, numericVersion, idIgnored, extensionsIgnored, inlineSchema, nestedMetadata, UnsupportedLanguage,
		unreachableState, noEnd, endlessLoop, invalidCompensation, loopToStart, switchInputFilter, singlePath, noDefaultCondition, missingEventTimeout,
		missingIterationParam, errorWithoutCode, invalidDuration, awaitsProducedEvent,
		invalidOperation, missingArgument, lostAlias, functionDoesNothing, needsAddOn, restMethod, invalidSubFlowID, subFlowNotDeployed, fileNotDeployed,
		jqSyntax, jqFunction, jqVariable, misplacedFn, sentAsText, textIsEvaluated, unclosedWrapper, injectIsLiteral,
		destinationIsPath, itemIsVariable,
		retriesIgnored, scheduleIgnored, continueAsIgnored, timeoutIgnored, modeIgnored, versionIgnored, resultEventIgnored,
		onErrorsIgnored, compensateIgnored, argumentsIgnored, stored.OperatorChangesValue,
	}
}
