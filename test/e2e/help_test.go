package e2e

import (
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tirada/tirada/internal/testutil/rig"
)

var (
	subcommandLine = regexp.MustCompile(`(?m)^  ([a-z]+(?: [a-z]+)?)  +[A-Z]`)
	template       = regexp.MustCompile(`\{[a-z-]+\}|<max>|\$--`)
	heading        = regexp.MustCompile(`(?m)^([A-Z][^.\n]*):\n +-`)
	flagLine       = regexp.MustCompile(`(?m)^ {2,6}--([a-z][a-z0-9-]*)`)
)

func TestEveryCommandHasAnExampleAndEveryFlagAVariable(t *testing.T) {
	t.Parallel()
	for program, leastPages := range map[string]int{"producer": 7, "puzzle": 8, "worker": 1, "collector": 1, "console": 1} {
		run := func(args ...string) string {
			out, err := exec.CommandContext(t.Context(), rig.Command(t, program), args...).Output()
			must(t, err)
			return string(out)
		}
		if version := run("--version"); !strings.HasPrefix(version, program+" ") || !strings.Contains(version, " go1.") {
			t.Errorf("%s --version printed %q", program, version)
		}
		pages := map[string]string{program: run("--help")}
		for _, match := range subcommandLine.FindAllStringSubmatch(pages[program], -1) {
			pages[program+" "+match[1]] = run(append(strings.Fields(match[1]), "--help")...)
		}
		if len(pages) < leastPages {
			t.Errorf("found only %d help pages of %s", len(pages), program)
		}
		for command, page := range pages {
			if _, examples, _ := strings.Cut(page, "\nExample"); !strings.Contains(examples, command+" ") {
				t.Errorf("%s --help has no example", command)
			}
			if left := template.FindString(page); left != "" {
				t.Errorf("%s --help shows the template %s", command, left)
			}
			for _, match := range flagLine.FindAllStringSubmatch(page, -1) {
				variable := "$TIRADA_" + strings.ToUpper(strings.ReplaceAll(match[1], "-", "_")) + ")"
				if program != "puzzle" && match[1] != "version" && !strings.Contains(page, variable) {
					t.Errorf("%s --%s has no (%s", command, match[1], variable)
				}
			}
		}
	}
}

func TestHelpBeginsWithTheCommandsOwnFlags(t *testing.T) {
	t.Parallel()
	const storage = "Storage and work, without --nats"
	for command, want := range map[string][]string{
		"producer bingo":  {"Flags", "Press", "Look", "Artwork", "Any order", storage, "NATS", "General"},
		"producer levels": {"Flags", "Rules", "Any order", storage, "NATS", "General"},
		"puzzle play":     {"Flags", "Rules", "S3", "General"},
		"collector":       {"Flags", "NATS", "S3", "General"},
	} {
		words := strings.Fields(command + " --help")
		page, err := exec.CommandContext(t.Context(), rig.Command(t, words[0]), words[1:]...).Output()
		must(t, err)
		var got []string
		for _, match := range heading.FindAllSubmatch(page, -1) {
			got = append(got, string(match[1]))
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s --help has the groups %q, want %q", command, got, want)
		}
	}
}
