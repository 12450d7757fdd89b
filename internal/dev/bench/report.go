package main

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

const megabyte = 1e6

func timeTable(results []lifeCycleResult) string {
	var rows [][]string
	for _, result := range results {
		ours := slices.IndexFunc(results, func(r lifeCycleResult) bool { return r.name == result.name && r.contender == kubecr })
		row := []string{result.name, result.contender.name, strconv.Itoa(len(result.rounds))}
		for step := range steps {
			cell := fmt.Sprintf("%.2f", result.median(step, seconds))
			if ours >= 0 && result.contender != kubecr {
				cell += fmt.Sprintf(" (%.2fx)", result.median(step, seconds)/results[ours].median(step, seconds))
			}
			row = append(row, cell)
		}
		rows = append(rows, row)
	}
	return table("Median seconds. In brackets, a peer's time divided by kubecr's.",
		[]string{"Case", "Provider", "Runs", "Create", "Plan", "Update", "Destroy"}, rows)
}

func costTable(results []lifeCycleResult) string {
	var rows [][]string
	for _, result := range results {
		objects := float64(result.size())
		rows = append(rows, []string{
			result.name,
			result.contender.name,
			fmt.Sprintf("%.1f", median(result.rounds, func(r round) float64 { return float64(r.stateSize) / 1000 / objects })),
			fmt.Sprintf("%.0f", result.peak(providerMegabytes)),
			fmt.Sprintf("%.0f", result.peak(cliMegabytes)),
			result.eachStep(func(c cost) float64 { return requests(c) / objects }),
			result.eachStep(providerSeconds),
		})
	}
	return table("Median costs. Memory is the peak of any step. Four figures are create / plan / update / destroy.",
		[]string{"Case", "Provider", "State per object, kB", "Provider memory, MB", "CLI memory, MB", "Requests per object", "Provider CPU, s"}, rows)
}

func waitTable(results []lifeCycleResult) string {
	var rows [][]string
	for _, result := range results {
		row := []string{result.name, strconv.Itoa(len(result.rounds))}
		for step := range steps {
			cell := fmt.Sprintf("%.2f", result.median(step, seconds))
			if lag := median(result.rounds, func(r round) float64 { return r.lags[step].Seconds() }); lag != 0 {
				cell += fmt.Sprintf(" (%.2f)", lag)
			}
			row = append(row, cell)
		}
		rows = append(rows, row)
	}
	return table("Median seconds with an operator. In brackets, from the last pod's readiness to the end of the command.",
		[]string{"Case", "Runs", "Create", "Plan", "Update", "Destroy"}, rows)
}

func operationTable(results []operationResult) string {
	var rows [][]string
	for _, result := range results {
		rows = append(rows, []string{
			result.name,
			strconv.Itoa(len(result.costs)),
			fmt.Sprintf("%.2f", median(result.costs, seconds)),
			fmt.Sprintf("%.2f", median(result.costs, providerSeconds)),
			fmt.Sprintf("%.0f", median(result.costs, providerMegabytes)),
			fmt.Sprintf("%.0f", median(result.costs, cliMegabytes)),
			fmt.Sprintf("%.0f", median(result.costs, requests)),
		})
	}
	return table("Medians of kubecr's other operations.",
		[]string{"Case", "Runs", "Seconds", "Provider CPU, s", "Provider memory, MB", "CLI memory, MB", "Requests"}, rows)
}

func table(caption string, header []string, rows [][]string) string {
	if len(rows) == 0 {
		return ""
	}
	var text strings.Builder
	fmt.Fprintf(&text, "\n%s\n\n| %s |\n|%s\n", caption, strings.Join(header, " | "), strings.Repeat("---|", len(header)))
	for _, row := range rows {
		fmt.Fprintf(&text, "| %s |\n", strings.Join(row, " | "))
	}
	return text.String()
}

func seconds(c cost) float64           { return c.elapsed.Seconds() }
func providerSeconds(c cost) float64   { return c.providerCPU.Seconds() }
func providerMegabytes(c cost) float64 { return float64(c.providerMemory) / megabyte }
func cliMegabytes(c cost) float64      { return float64(c.cliMemory) / megabyte }
func requests(c cost) float64          { return float64(c.requests) }

func (r lifeCycleResult) median(step int, figure func(cost) float64) float64 {
	return median(r.rounds, func(round round) float64 { return figure(round.costs[step]) })
}

func (r lifeCycleResult) peak(figure func(cost) float64) float64 {
	var peak float64
	for step := range steps {
		peak = max(peak, r.median(step, figure))
	}
	return peak
}

func (r lifeCycleResult) eachStep(figure func(cost) float64) string {
	var cells []string
	for step := range steps {
		cells = append(cells, fmt.Sprintf("%.2f", r.median(step, figure)))
	}
	return strings.Join(cells, " / ")
}

func median[T any](items []T, figure func(T) float64) float64 {
	figures := make([]float64, len(items))
	for i, item := range items {
		figures[i] = figure(item)
	}
	slices.Sort(figures)
	return (figures[(len(figures)-1)/2] + figures[len(figures)/2]) / 2
}
