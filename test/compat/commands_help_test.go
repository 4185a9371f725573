package compat

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tirada/tirada/internal/testutil/rig"
)

// These match what kong generates on a help page, and none of the prose.
var (
	commandEntry = regexp.MustCompile(`(?m)^  ([a-z][a-z-]*(?: [a-z][a-z-]*)*)  +\S`)
	// The groups are the short form, the name, the value and the description.
	flagEntry     = regexp.MustCompile(`(?m)^ {2,6}(?:(-\w), )?(--[\w-]+)(?:=("[^"]*"|\S+))?(.*(?:\n {7,}.*)*)`)
	usageArgument = regexp.MustCompile(`(\[)?<[\w-]+>( \.\.\.)?`)
	variableName  = regexp.MustCompile(`\$(TIRADA_\w+)`)
	placeholder   = regexp.MustCompile(`^[A-Z]+\b`)
)

// The value after a flag is its default, unless it is a placeholder such as
// FILE or one of these examples.
var examples = []string{"--bleed=3mm", "--called=4,17,…", "--serials=5001-5010", "--sheets=120-140", "--size=15|12x9"}

// inspect asks a version's programs for their command line. Help pages do not
// show aliases, so it tries those of an earlier listing.
func inspect(t *testing.T, v version, earlier commandLine) commandLine {
	t.Helper()
	found := commandLine{}
	for _, program := range []string{"collector", "producer", "puzzle", "worker"} {
		page := start(t, v, program+" --help").Succeed(patience)
		maps.Copy(found, parseHelp(program, page))
		for _, entry := range commandEntry.FindAllStringSubmatch(page, -1) {
			command := program + " " + entry[1]
			maps.Copy(found, parseHelp(command, start(t, v, command+" --help").Succeed(patience)))
		}
	}
	for name, traits := range found {
		for _, trait := range earlier[name] {
			if alias, ok := strings.CutPrefix(trait, "alias "); ok && isAlias(t, v, name, alias, slices.Contains(traits, "switch")) {
				found[name] = append(found[name], trait)
			}
		}
	}
	return found
}

// parseHelp returns a command with its arguments and flags.
func parseHelp(command, page string) commandLine {
	found := commandLine{command: nil}
	usage, _, _ := strings.Cut(page, "\n")
	// A program's <command> is no argument.
	usage = strings.Replace(usage, "<command>", "", 1)
	for i, argument := range usageArgument.FindAllStringSubmatch(usage, -1) {
		var traits []string
		if argument[1] != "" {
			traits = append(traits, "optional")
		}
		if argument[2] != "" {
			traits = append(traits, "repeats")
		}
		found[fmt.Sprintf("%s argument %d", command, i+1)] = traits
	}
	for _, entry := range flagEntry.FindAllStringSubmatch(page, -1) {
		short, name, value, description := entry[1], entry[2], entry[3], entry[4]
		traits := valueTraits(name, value)
		// The usage line names the flags that are required.
		if !strings.Contains(usage, " "+name+"=") && !strings.Contains(usage+" ", " "+name+" ") {
			traits = append(traits, "optional")
		}
		if short != "" {
			traits = append(traits, "short "+short)
		}
		for _, variable := range variableName.FindAllStringSubmatch(description, -1) {
			traits = append(traits, "variable "+variable[1])
		}
		found[command+" "+name] = traits
	}
	return found
}

func valueTraits(name, value string) []string {
	switch {
	case value == "":
		return []string{"switch"}
	case placeholder.MatchString(value), slices.Contains(examples, name+"="+value):
		return []string{"value"}
	default:
		return []string{"value", "default " + strings.Trim(value, `"`)}
	}
}

// isAlias gives the alias a value that does not parse, so that nothing runs and
// the refusal names the flag that the alias stands for.
func isAlias(t *testing.T, v version, commandAndFlag, alias string, isSwitch bool) bool {
	t.Helper()
	command, flag, _ := strings.Cut(commandAndFlag, " --")
	if isSwitch {
		alias += "=perhaps"
	}
	refused := start(t, v, command+" "+alias)
	refused.Wait(patience)
	return strings.Contains(refused.Stderr(), "--"+flag+":")
}

// start runs a line of words, of which the first names a program.
func start(t *testing.T, v version, line string) *rig.Process {
	t.Helper()
	words := strings.Fields(line)
	return rig.Start(t, rig.Cmd{Path: v(t, words[0]), Args: words[1:]})
}
