package check

import (
	"strconv"
	"strings"
	"time"

	"github.com/kubecr/terraform-provider-kubecr/internal/finding"
	"github.com/kubecr/terraform-provider-kubecr/internal/lazyregexp"
	"github.com/kubecr/terraform-provider-kubecr/internal/tree"
	"github.com/kubecr/terraform-provider-kubecr/internal/workflow/model"
)

func (c *checker) checkDurations() {
	c.checkExecTimeout()
	c.checkDelay(c.workflow.EventTimeout)
	for _, s := range c.workflow.States {
		c.checkDelay(s.Duration)
		for action := range s.AllActions() {
			c.checkDelay(action.SleepBefore)
			c.checkDelay(action.SleepAfter)
		}
		if s.HasOwnEventTimeout() && c.checkDelay(s.EventTimeout) {
			c.checkTimerIsSet(s)
		}
	}
}

// checkTimerIsSet finds a state's own eventTimeout for which the runtime sets no timer.
func (c *checker) checkTimerIsSet(s *model.State) {
	switch at := s.EventTimeout.Path; {
	case s.Type.Value == model.EventState && s == c.workflow.Start.Target:
		c.noteIgnored(at, ignoredFeature{timeoutIgnored, "a run begins with the start state's event, so there is no wait to time out", "Remove it."})
	case s.Type.Value == model.SwitchState && s.EventConditions == nil:
		c.noteIgnored(at, ignoredFeature{timeoutIgnored, "a switch on data never waits", "Remove it."})
	case s.Type.Value == model.SwitchState && s.Default == nil:
		c.noteIgnored(at, ignoredFeature{timeoutIgnored, "a switch with no defaultCondition waits for ever", "Add a defaultCondition, which is taken when it expires."})
	}
}

// checkDelay checks a sleep or an eventTimeout, for which an expression may stand. It reports whether that is known and sound.
func (c *checker) checkDelay(delay model.Text) bool {
	_, parses := model.ParseDuration(delay.Value)
	isSound := model.IsComputed(delay.Value) || parses && delay.Value[0] == 'P'
	if delay.IsKnown() && !isSound {
		c.badDuration(delay)
	}
	return isSound
}

func (c *checker) checkExecTimeout() {
	limit := c.workflow.ExecTimeout
	if limit == nil || limit.Duration.Unknown {
		return
	}
	const advice = "The pod runs, and every start of the workflow fails. Write a duration such as PT1H, or for no limit remove workflowExecTimeout."
	switch _, ok := model.ParseDuration(limit.Duration.Value); {
	case ok:
	case !limit.Duration.IsSet():
		c.errorf(invalidDuration, limit.Path, "has no duration.").Detail = advice
	case model.IsComputed(limit.Duration.Value):
		c.errorf(invalidDuration, limit.Duration.Path, "is an expression, which the runtime does not evaluate here.").Detail = advice
	default:
		c.badDuration(limit.Duration).Detail = advice
	}
}

func (c *checker) badDuration(duration model.Text) *finding.Finding {
	hint := ""
	if meant := meantDuration(duration.Value); meant > 0 {
		hint = tree.DidYouMean(formatDuration(meant))
	}
	return c.errorf(invalidDuration, duration.Path, `%s is not a duration in days, hours, minutes and seconds, such as "PT30S" or "P2DT3H".%s`,
		tree.Quote(duration.Value), hint)
}

var durationPart = lazyregexp.New(`^[ T]*(\d+(?:\.\d+)?) ?(MS|[YWDHMS])`)

// meantDuration reads a duration leniently, as in P3W, PT1.5H, PT30D or 5s. It returns 0 if it cannot.
func meantDuration(text string) time.Duration {
	const day, longest = 24 * time.Hour, 200 * 365 * 24 * time.Hour
	units := map[string]time.Duration{"Y": 365 * day, "W": 7 * day, "D": day, "H": time.Hour, "M": time.Minute, "S": time.Second, "MS": time.Millisecond}
	rest, inDate := strings.CutPrefix(strings.ToUpper(text), "P")
	total := 0.0
	for rest != "" {
		part := durationPart().FindStringSubmatch(rest)
		if part == nil {
			return 0
		}
		amount, _ := strconv.ParseFloat(part[1], 64)
		unit := units[part[2]]
		inDate = inDate && !strings.Contains(part[0], "T") && part[2] != "H"
		if inDate && part[2] == "M" { // months, and not minutes
			unit = 30 * day
		}
		total += amount * float64(unit)
		if total > float64(longest) {
			return 0
		}
		rest = rest[len(part[0]):]
	}
	return time.Duration(total).Round(time.Millisecond)
}

func formatDuration(d time.Duration) string {
	amount := func(n float64, unit string) string {
		if n == 0 {
			return ""
		}
		return strconv.FormatFloat(n, 'f', -1, 64) + unit
	}
	clock := amount(float64(d/time.Hour%24), "H") + amount(float64(d/time.Minute%60), "M") + amount((d%time.Minute).Seconds(), "S")
	return strings.TrimSuffix("P"+amount(float64(d/time.Hour/24), "D")+"T"+clock, "T")
}
