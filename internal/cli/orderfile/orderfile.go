// Package orderfile lets a kong command take its options from a YAML file, for
// orders that come again:
//
//	series: 10000
//	title: Peña del Sol
//	colours: [red, blue]
//	logo: art/logo.png
//
// To wire it in, declare a [Flag] and pass errors through [Locate]:
//
//	var cli struct {
//		File orderfile.Flag `help:"Take options from this YAML file." placeholder:"FILE"`
//		...
//	}
//	parsed, err := parser.Parse(args)
//	if err != nil {
//		return err
//	}
//	return orderfile.Locate(parsed, parsed.Run())
//
// The keys are the long flags of the chosen command and of those above it, and the
// names of its arguments. The command line wins over the file, and the file over
// environment variables and defaults. A value reaches its flag as the text that was
// written, so 1.50, 007 and no stay as they are.
//
// Three things about a flag matter here:
//
//   - The tag `secret:""` keeps it out of files. If its placeholder is URL, only
//     a value with credentials in it is kept out.
//   - If its placeholder starts with FILE, PATH or DIR, or it has one of kong's
//     path types, a relative path is relative to the file. URLs are left alone.
//   - It takes a YAML list if it is a slice, or if its placeholder has a comma.
package orderfile

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/alecthomas/kong"

	"github.com/tirada/tirada/internal/userfile"
	"github.com/tirada/tirada/internal/userfile/orderyaml"
)

// A Flag is the path of an order file, which is read while kong parses.
type Flag string

// BeforeResolve is kong's hook. It has the file supply the flags that the
// command line lacks.
func (Flag) BeforeResolve(ctx *kong.Context, trace *kong.Path) error {
	given := givenFlags(ctx)
	if i := slices.Index(given, trace.Flag); i >= 0 && slices.Contains(given[i+1:], trace.Flag) {
		return fmt.Errorf("--%s is given twice; put the options in one file", trace.Flag.Name)
	}
	path, _ := ctx.FlagValue(trace.Flag).(Flag)
	if path == "" {
		return nil
	}
	f := &file{path: string(path), settings: make(map[string]setting)}
	if err := f.load(ctx); err != nil {
		if fault, ok := errors.AsType[orderyaml.LineError](err); ok {
			return f.at(fault.Line, fault.Cause)
		}
		return err
	}
	ctx.AddResolver(kong.ResolverFunc(func(_ *kong.Context, _ *kong.Path, flag *kong.Flag) (any, error) {
		return f.settings[flag.Name].value, nil
	}))
	ctx.Bind(f) // for Locate
	return nil
}

type file struct {
	path     string
	settings map[string]setting // by flag, less those that the command line overrides
}

type setting struct {
	line  int
	value any // as a kong resolver gives it
}

func (f *file) load(ctx *kong.Context) error {
	text, err := userfile.ReadText(userfile.Disk, f.path, orderyaml.MaxBytes)
	if err != nil {
		return err
	}
	entries, err := orderyaml.Parse(text.Content)
	if err != nil {
		return err
	}
	if len(entries) == 0 {
		return fmt.Errorf("%s sets no options; %s", f.path, orderyaml.SyntaxAdvice)
	}
	for _, e := range entries {
		set := f.setFlag
		if named(argumentsOf(chosenCommand(ctx)), e.Key) != nil {
			set = f.setArgument
		}
		if err := set(ctx, e); err != nil {
			return f.at(e.Line, err)
		}
		if _, used := f.settings[e.Key]; !used {
			continue
		}
		warn := func(text string) { fmt.Fprintf(ctx.Stderr, "%s:%d: warning: %s %s\n", f.path, e.Line, e.Key, text) }
		if e.Doubt != "" {
			warn(e.Doubt)
		}
		if read := strings.Join(e.Values, ", "); text.Assumed && utf8.RuneCountInString(read) != len(read) {
			warn(fmt.Sprintf("was read in %s, as %q; if that is wrong, save the file as UTF-8", text.Encoding, read))
		}
	}
	return nil
}

// setFlag checks an entry, and keeps it unless the command line has the flag.
func (f *file) setFlag(ctx *kong.Context, e orderyaml.Entry) error {
	flag, err := flagFor(ctx, e.Key)
	if err != nil {
		return err
	}
	value, err := f.valueFor(flag, e)
	if err == nil {
		err = tryValue(flag, value)
	}
	if err == nil && !slices.Contains(givenFlags(ctx), flag) {
		f.settings[flag.Name] = setting{e.Line, value}
	}
	return err
}

func (f *file) at(line int, err error) error { return fmt.Errorf("%s:%d: %w", f.path, line, err) }

// givenFlags returns the flags on the command line, once for each time given.
func givenFlags(ctx *kong.Context) []*kong.Flag {
	var flags []*kong.Flag
	for _, step := range ctx.Path {
		if step.Flag != nil {
			flags = append(flags, step.Flag)
		}
	}
	return flags
}
