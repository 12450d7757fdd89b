package grammar

// Values.
var (
	String     = &Shape{}
	Metadata   = &Shape{Kind: Data}
	InjectData = &Shape{Kind: AnyData}
	// SchemaLocation is dataInputSchema.schema.
	SchemaLocation = &Shape{Kind: Payload}

	flag       = &Shape{Kind: Flag}
	count      = &Shape{Kind: Count}
	version    = &Shape{Kind: Version}
	anything   = &Shape{Kind: Opaque}
	payload    = &Shape{Kind: Payload}
	attributes = &Shape{Kind: TextMap}
	expression = &Shape{Hint: "Put the expression in quotes."}
	duration   = &Shape{Hint: `Write an ISO 8601 duration, such as "PT30S".`}
	stateName  = &Shape{Hint: "Write the name of a state."}
	order      = oneOf("sequential", "parallel")
)

// Workflow is the shape of a whole workflow file.
var Workflow = closed(object(
	key("id", String, FileOnly),
	key("key", String, FileOnly),
	key("name", String, FileOnly),
	key("description", String, FileOnly),
	key("version", version, FileOnly),
	key("specVersion", version, FileOnly),
	key("expressionLang", String, FileOnly),
	key("extensions", anything, FileOnly),
	key("$schema", String, FileOnly),
	key("annotations", listOf(String)),
	key("metadata", Metadata),
	key("keepActive", flag),
	key("autoRetries", flag, Ignored).or(false),
	key("dataInputSchema", InputSchema),
	key("secrets", listOf(String), Includable),
	key("constants", Metadata, Includable, Unstorable),
	key("timeouts", closed(object(
		key("workflowExecTimeout", closed(workflowTimeout)),
		key("stateExecTimeout", closed(stateTimeout.Shape), Ignored),
		actionTimeout, branchTimeout, eventTimeout,
	)), Includable),
	key("auth", listOf(Auth), Includable),
	key("errors", listOf(errorDefinition), Includable),
	key("retries", listOf(retry), Includable, Ignored),
	key("events", listOf(event), Includable),
	key("functions", listOf(function), Includable),
	key("start", Start),
	key("states", someOf(State), Required),
))

// Definitions.
var (
	name = key("name", String, Required)

	InputSchema = closed(shortFor("schema",
		key("schema", SchemaLocation, Required),
		key("failOnValidationErrors", flag, AlwaysWritten).or(true),
	))
	errorDefinition = closed(object(name, key("code", String), key("description", String)))
	retry           = closed(object(
		name,
		key("delay", duration),
		key("maxDelay", duration),
		key("increment", duration),
		key("maxAttempts", count, Required).or(int64(1)),
		key("multiplier", anything, Unstorable),
		key("jitter", anything, Unstorable).or(int64(0)),
	))
	event = closed(object(
		name,
		key("type", String, Required),
		key("source", String),
		key("kind", oneOf("consumed", "produced")).or("consumed"),
		key("dataOnly", flag, LosesFalse).or(true),
		key("correlation", listOf(closed(object(
			key("contextAttributeName", String, Required),
			key("contextAttributeValue", String),
		)))),
		key("metadata", Metadata),
	))
	function = closed(object(
		name,
		key("operation", String, Required),
		key("type", oneOf("rest", "rpc", "expression", "graphql", "odata", "asyncapi", "custom")).or("rest"),
		key("authRef", String),
		key("metadata", Metadata),
	))
	Auth = union(key("scheme", nil, AlwaysWritten).or("basic"), []Field{name},
		variant{"basic", credentials(key("username", String), key("password", String))},
		variant{"bearer", credentials(key("token", String))},
		variant{"oauth2", []Field{key("properties", anything)}},
	)
)

// Starts, transitions and ends.
var (
	Start    = shortFor("stateName", key("stateName", stateName, Required), key("schedule", schedule, Ignored))
	schedule = shortFor("interval",
		key("interval", String),
		key("cron", shortFor("expression", key("expression", String, Required), key("validUntil", String))),
		key("timezone", String),
	)
	produceEvents = key("produceEvents", listOf(object(
		key("eventRef", String, Required),
		key("data", payload),
		key("contextAttributes", attributes),
	)))
	transition = key("transition", shortFor("nextState",
		key("nextState", stateName, Required), produceEvents, key("compensate", flag),
	))
	end = key("end", End)
	End = shortFor("terminate",
		key("terminate", flag),
		produceEvents,
		key("compensate", flag),
		key("continueAs", shortFor("workflowId",
			key("workflowId", String, Required),
			key("version", String),
			key("data", payload),
			key("workflowExecTimeout", workflowTimeout, AlwaysWritten),
		), Ignored),
	)
)

// Timeouts.
var (
	workflowTimeout = shortFor("duration",
		key("duration", duration).or("unlimited"),
		key("interrupt", flag, Ignored),
		key("runBefore", stateName, Ignored),
	)
	stateTimeout  = key("stateExecTimeout", shortFor("total", key("total", duration, Required), key("single", duration)), Ignored)
	actionTimeout = key("actionExecTimeout", duration, Ignored)
	branchTimeout = key("branchExecTimeout", duration, Ignored)
	eventTimeout  = key("eventTimeout", duration)
)

// Actions.
var (
	invoke  = key("invoke", oneOf("sync", "async"), AlwaysWritten, Ignored).or("sync")
	actions = key("actions", listOf(action))
	action  = object(
		key("id", String),
		key("name", String),
		key("condition", expression),
		key("functionRef", shortFor("refName",
			key("refName", String, Required),
			key("arguments", &Shape{Kind: AnyData}),
			key("selectionSet", String),
			invoke,
		)),
		key("eventRef", object(
			key("triggerEventRef", String, Required),
			key("resultEventRef", String, Ignored),
			key("resultEventTimeout", duration, Ignored),
			key("data", payload),
			key("contextAttributes", attributes),
			invoke,
		)),
		key("subFlowRef", shortFor("workflowId",
			key("workflowId", String, Required),
			key("version", String, Ignored),
			invoke,
			key("onParentComplete", oneOf("terminate", "continue"), AlwaysWritten, Ignored).or("terminate"),
		)),
		key("sleep", object(key("before", duration), key("after", duration))),
		key("retryRef", String, Ignored),
		key("retryableErrors", listOf(String), Ignored),
		key("nonRetryableErrors", listOf(String), Ignored),
		key("actionDataFilter", object(
			key("fromStateData", expression),
			key("useResults", flag, LosesFalse).or(true),
			key("results", expression),
			key("toStateData", expression),
		), AlwaysWritten),
	)
	actionMode  = key("actionMode", order, AlwaysWritten, Ignored).or("sequential")
	eventFilter = object(key("useData", flag, LosesFalse).or(true), key("data", expression), key("toStateData", expression))
)

// States.
var (
	ErrorHandler = closed(object(key("errorRef", String), key("errorRefs", listOf(String)), transition, end))

	dataCondition = object(
		key("name", String), key("condition", expression, Required), transition, end, key("metadata", Metadata),
	)
	eventCondition = object(
		key("name", String), key("eventRef", String, Required), key("eventDataFilter", eventFilter),
		transition, end, key("metadata", Metadata),
	)
	DefaultCondition = shortFor("transition", transition, end)

	State = union(key("type", nil, Required),
		[]Field{
			name,
			key("id", String),
			key("stateDataFilter", closed(object(key("input", expression), key("output", expression)))),
			transition,
			end,
			key("onErrors", listOf(ErrorHandler)),
			key("compensatedBy", stateName),
			key("usedForCompensation", flag),
			key("metadata", Metadata),
		},
		variant{"callback", []Field{
			key("action", action),
			key("eventRef", String, Required),
			key("eventDataFilter", eventFilter),
			timeouts(stateTimeout, actionTimeout, eventTimeout),
		}},
		variant{"event", []Field{
			key("exclusive", flag, LosesFalse).or(true),
			key("onEvents", someOf(object(
				key("eventRefs", someOf(String), Required),
				actionMode,
				actions,
				key("eventDataFilter", eventFilter, AlwaysWritten),
			)), Required),
			timeouts(stateTimeout, actionTimeout, eventTimeout),
		}},
		variant{"foreach", []Field{
			key("inputCollection", expression, Required),
			key("outputCollection", expression),
			key("iterationParam", String),
			key("batchSize", count, Ignored),
			key("mode", order, AlwaysWritten, Ignored).or("parallel"),
			actions,
			timeouts(stateTimeout, actionTimeout),
		}},
		variant{"inject", []Field{key("data", InjectData, Required), timeouts(stateTimeout)}},
		variant{"operation", []Field{actionMode, actions, timeouts(stateTimeout, actionTimeout)}},
		variant{"parallel", []Field{
			key("branches", someOf(object(key("name", String), actions, timeouts(actionTimeout, branchTimeout))), Required),
			key("completionType", oneOf("allOf", "atLeast"), AlwaysWritten).or("allOf"),
			key("numCompleted", count, AlwaysWritten).or(int64(0)),
			timeouts(stateTimeout, branchTimeout),
		}},
		variant{"sleep", []Field{key("duration", duration, Required), timeouts(stateTimeout)}},
		variant{"switch", []Field{
			key("dataConditions", listOf(dataCondition)),
			key("eventConditions", listOf(eventCondition)),
			key("defaultCondition", DefaultCondition, AlwaysWritten),
			timeouts(stateTimeout, eventTimeout),
		}},
	)
)
