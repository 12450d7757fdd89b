package model

import (
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/kubecr/terraform-provider-kubecr/internal/lazyregexp"
)

var (
	isoDuration       = lazyregexp.New(`(?i)^\+?P(?:(\d+)D)?(?:T(?:(\d+)H)?(?:(\d+)M)?(?:(\d+(?:[.,]\d{0,9})?)S)?)?$`)
	shorthandDuration = lazyregexp.New(`(?i)^(?:(\d+)D)?\s*(?:(\d+)H)?\s*(?:(\d+)M)?\s*(?:(\d+)S)?\s*(?:(\d+)(?:MS)?)?$`)
)

// ParseDuration reads what java.time.Duration does, bar negative amounts: days, hours, minutes and
// seconds, with a fraction on the seconds alone. It is all that workflowExecTimeout takes.
func ParseDuration(text string) (time.Duration, bool) {
	if strings.HasSuffix(strings.ToUpper(text), "T") {
		return 0, false
	}
	return sumOfUnits(isoDuration().FindStringSubmatch(text))
}

// ParseDelay reads a sleep, or the result of an expression that stands for a sleep or an eventTimeout.
// That is a duration with a capital P, a number of milliseconds, or a shorthand such as 1h30m.
func ParseDelay(text string) (time.Duration, bool) {
	if strings.HasPrefix(text, "P") {
		return ParseDuration(text)
	}
	return sumOfUnits(shorthandDuration().FindStringSubmatch(strings.TrimSpace(text)))
}

// sumOfUnits adds up a match's days, hours, minutes, seconds and milliseconds, of which it needs one.
func sumOfUnits(match []string) (total time.Duration, found bool) {
	units := []time.Duration{24 * time.Hour, time.Hour, time.Minute, time.Second, time.Millisecond}
	sum := 0.0
	for i := 1; i < len(match); i++ {
		if amount, err := strconv.ParseFloat(strings.Replace(match[i], ",", ".", 1), 64); err == nil {
			sum, found = sum+amount*float64(units[i-1]), true
		}
	}
	if sum >= math.MaxInt64 {
		return math.MaxInt64, found
	}
	return time.Duration(math.Round(sum)), found
}
