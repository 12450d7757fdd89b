package acceptance

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
)

var codeBlock = regexp.MustCompile("(?ms)^```(\\w+)\n(.*?)^```$")

func TestTheReadmesFirstScreen(t *testing.T) {
	t.Parallel()
	w := exampleWorkspace(t, "workflow-project")
	w.remove("override.tf")
	w.configure(requirement + `variable "carrier_token" {}` + "\n")
	w.follow(textOfFile(t, "../../../README.md"))
	contains(t, w.must("test"), `run "a_503_is_retried"... pass`)
}

func TestLiveTheWalkThrough(t *testing.T) {
	t.Parallel()
	o := newOperated(t)
	w := exampleWorkspace(t, "workflow-project")
	w.write("override.tf", o.provider())
	w.configure("")
	w.timing = o.timing
	w.timing.Wait.Stuck = 15 * time.Second
	// With a timing the provider runs in this process, whose working folder is another.
	here := strings.NewReplacer(`namespace = "shop"`, `namespace = "`+o.namespace+`"`, "shop/shipping", o.namespace+"/shipping", "${path.module}", w.dir)
	steps, cleanUp, _ := strings.Cut(here.Replace(textOfFile(t, "../../../docs/guides/getting-started.md")), "## Clean up")

	w.follow(steps)
	pods := o.pods("shipping")
	if len(pods) != 1 || pods[0].ReadyAt.IsZero() {
		t.Fatalf("the workflow does not run: %+v", pods)
	}
	contains(t, pods[0].File("shipping.sw.json"), "PT10M")
	contains(t, pods[0].File("application.properties"), "https://carrier.example.com")
	contains(t, pods[0].Env["CARRIER_TOKEN"], "your-token")
	lacks(t, w.contentOf("terraform.tfstate"), "your-token")
	o.hadNoOutage()

	w.follow(cleanUp)
	lacks(t, fmt.Sprint(slices.Collect(maps.Keys(o.companions()))), "shipping-props", "shipping-secrets", "shipping-resources")
}

// follow does what a page's code blocks say, as a reader would.
func (w *workspace) follow(page string) {
	w.t.Helper()
	for _, block := range codeBlock.FindAllStringSubmatch(exampleSource.ReplaceAllString(page, `"kubecr/kubecr"`), -1) {
		switch language, text := block[1], block[2]; language {
		case "terraform":
			w.configure(w.contentOf("main.tf") + text)
		case "hcl":
			w.write("tests/page.tftest.hcl", text)
			w.must("init")
		case "diff":
			w.applyDiff(text)
		case "console":
			for _, exchange := range strings.Split("\n"+text, "\n$ ")[1:] {
				command, shown, _ := strings.Cut(exchange, "\n")
				w.printsAsShown(strings.Fields(command)[0], strings.Fields(command)[1:], shown)
			}
		}
	}
}

// applyDiff applies one hunk to the file that its first line names.
func (w *workspace) applyDiff(diff string) {
	w.t.Helper()
	header, hunk, _ := strings.Cut(diff, "\n")
	var before, after strings.Builder
	for line := range strings.Lines(hunk) {
		if line[0] != '+' {
			before.WriteString(line[1:])
		}
		if line[0] != '-' {
			after.WriteString(line[1:])
		}
	}
	w.replaceIn(strings.TrimPrefix(header, "--- "), before.String(), after.String())
}

// printsAsShown runs a command, and looks for what the page shows of its output. There "..." stands for any text.
func (w *workspace) printsAsShown(program string, args []string, shown string) {
	w.t.Helper()
	if program == "export" {
		w.env = append(w.env, args...)
		return
	}
	if args[0] == "apply" || args[0] == "destroy" {
		args = append(args, "-auto-approve")
	}
	run := w.must
	if strings.Contains(shown, "Error:") {
		run = w.fails
	}
	output := run(args...)
	for part := range strings.SplitSeq(shown, "...") {
		contains(w.t, output, strings.Join(strings.Fields(part), " "))
	}
	if !strings.Contains(shown, "Warning:") {
		lacks(w.t, output, "Warning:")
	}
}
