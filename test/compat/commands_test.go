package compat

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
)

const (
	commandsFile    = "testdata/release/commands.txt"
	commandsHeading = `# The commands, arguments and flags at commit %.7s, each with its traits after tabs.
# "Compatibility" in docs/formats.md says how to write it again. Help pages do not
# show aliases, so add those by hand; they are kept.
`
)

func TestCommandListing(t *testing.T) {
	listed := parseCommandLine(readFile(t, commandsFile))
	if *update {
		listed = inspect(t, released, listed)
		must(t, os.WriteFile(commandsFile, []byte(fmt.Sprintf(commandsHeading, releaseCommit)+listed.String()), 0o666))
	}
	t.Parallel()
	for _, message := range listed.missingFrom(inspect(t, current, listed)) {
		t.Errorf("breaks scripts written for the last release: %s", message)
	}
}

func TestPlantedCommandBreaksAreRejected(t *testing.T) {
	t.Parallel()
	const command = "puzzle reprint"
	const page = `Usage: puzzle reprint --output=FILE [<order-dir> ...] [flags]

Flags:
  -o, --output=FILE    The PDF to write ($TIRADA_OUTPUT).
      --paper="A4"     The size of the
                       sheets ($TIRADA_PAPER).
      --proof          Mark it ($TIRADA_PROOF).
`
	for name, tc := range map[string]struct{ old, planted, want string }{
		"a missing flag":              {"      --proof          Mark it ($TIRADA_PROOF).\n", "", "--proof is gone"},
		"a missing short form":        {"-o, ", "    ", `--output has lost "short -o"`},
		"another default":             {`"A4"`, `"A3"`, `--paper has lost "default A4"`},
		"another variable":            {"TIRADA_PAPER", "TIRADA_SIZE", `--paper has lost "variable TIRADA_PAPER"`},
		"a switch that takes a value": {"--proof  ", "--proof=N", `--proof has lost "switch"`},
		"a flag now required":         {"--output=FILE [", `--output=FILE --paper="A4" [`, `--paper has lost "optional"`},
		"a missing argument":          {"[<order-dir> ...] ", "", "argument 1 is gone"},
		"an argument now required":    {"[<order-dir> ...]", "<order-dir> ...", `argument 1 has lost "optional"`},
		"a new flag is no break":      {"Flags:\n", "Flags:\n      --new=N    New.\n", ""},
		"new wording is no break":     {"=FILE    The PDF to write", "=PATH\n        Where it goes", ""},
	} {
		t.Run(name, func(t *testing.T) {
			planted := parseHelp(command, replaceOnce(t, page, tc.old, tc.planted))
			wantBreak(t, parseHelp(command, page).missingFrom(planted), tc.want)
		})
	}

	t.Run("in the real programs", func(t *testing.T) {
		listed := parseCommandLine("producer planted\nworker --planted\tswitch\nproducer bingo --colour\talias --colors\n")
		breaks := listed.missingFrom(inspect(t, current, listed))
		wantBreak(t, breaks, "producer planted is gone")
		wantBreak(t, breaks, "worker --planted is gone")
		wantBreak(t, breaks, `--colour has lost "alias --colors"`)
	})
}

// A commandLine maps each command, argument and flag, as in "puzzle reprint
// --output", to its traits, as in "short -o". A trait is something that a script
// may rely on, so to gain one is never a break.
type commandLine map[string][]string

func parseCommandLine(listing string) commandLine {
	parsed := commandLine{}
	for line := range strings.Lines(listing) {
		if fields := strings.Split(strings.TrimSpace(line), "\t"); !strings.HasPrefix(line, "#") {
			parsed[fields[0]] = fields[1:]
		}
	}
	return parsed
}

// String reverses parseCommandLine.
func (c commandLine) String() string {
	var listing strings.Builder
	for _, name := range slices.Sorted(maps.Keys(c)) {
		fmt.Fprintln(&listing, strings.Join(append([]string{name}, c[name]...), "\t"))
	}
	return listing.String()
}

// missingFrom describes all that c has and later lacks.
func (c commandLine) missingFrom(later commandLine) []string {
	var breaks []string
	for _, name := range slices.Sorted(maps.Keys(c)) {
		traits, found := later[name]
		if !found {
			breaks = append(breaks, name+" is gone")
			continue
		}
		for _, trait := range c[name] {
			if !slices.Contains(traits, trait) {
				breaks = append(breaks, fmt.Sprintf("%s has lost %q; it has %q", name, trait, traits))
			}
		}
	}
	return breaks
}
