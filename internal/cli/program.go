// Package cli is what the commands share: parsing, logging, signals and exit
// statuses.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/alecthomas/kong"
	"github.com/rs/zerolog"

	"github.com/tirada/tirada/internal/cli/orderfile"
	"github.com/tirada/tirada/internal/problem"
)

// ErrInterrupted is the cause with which a command's context ends on a signal.
var ErrInterrupted = errors.New("interrupted")

// A Program describes a command.
type Program struct {
	Name string
	// Help says what the command is for, and ends with an example.
	Help string
	// Quiet keeps routine log lines off a terminal, where a person wants results.
	Quiet   bool
	Options []kong.Option
}

// commonFlags are those of every command.
type commonFlags struct {
	LogLevel logLevel         `group:"General" help:"Log from this level up: debug, info, warn or error. The default is ${log_default}." enum:",debug,info,warn,error" default:"" placeholder:"LEVEL"`
	Version  kong.VersionFlag `group:"General" help:"Print the version." env:"-"`
}

// Main parses the process's arguments into grammar, calls the Run method of the
// chosen command and exits. Run may ask for a [context.Context], which carries
// the logger and ends on SIGINT or SIGTERM, and for the [Streams].
func Main[Grammar any](program Program, grammar *Grammar) {
	streams := Streams{In: os.Stdin, Out: os.Stdout, Err: os.Stderr}
	zerolog.ErrorMarshalFunc = describeForLog //nolint:reassign // It is how zerolog is configured.
	var common commonFlags
	parser := kong.Must(grammar, append([]kong.Option{
		kong.Name(program.Name), kong.Description(program.Help), kong.Embed(&common),
		kong.Vars{"version": program.Name + " " + Version(), "log_default": defaultLevels(program.Quiet)}, kong.DefaultEnvars("TIRADA"),
		Decimal(), kong.PostBuild(expandHelp), kong.PostBuild(headings), kong.Help(printHelp),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, FlagsLast: true, WrapUpperBound: 110}),
	}, program.Options...)...)

	parsed, err := parser.Parse(os.Args[1:])
	if err != nil {
		err = problem.BadInput(usageError(program, err))
	} else {
		ctx := newLogger(streams.Err, common.LogLevel, program.Quiet).WithContext(untilSignal())
		Warn(ctx, repeatedFlags(parsed))
		parsed.BindTo(ctx, (*context.Context)(nil))
		err = orderfile.Locate(parsed, parsed.Run(streams))
	}
	if err != nil {
		fmt.Fprintf(streams.Err, "%s: %s\n", program.Name, problem.Flags.Describe(err))
	}
	os.Exit(ExitStatus(err))
}

func usageError(program Program, err error) error {
	command := program.Name
	if failed, ok := errors.AsType[*kong.ParseError](err); ok {
		if node := failed.Context.Selected(); node != nil {
			command = node.FullPath()
		}
	}
	return fmt.Errorf(`%w (see "%s --help")`, err, command)
}

// untilSignal leaves a second signal to kill the process, which is always safe.
func untilSignal() context.Context {
	ctx, cancel := context.WithCancelCause(context.Background())
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	go func() {
		<-signals
		signal.Stop(signals)
		cancel(ErrInterrupted)
	}()
	return ctx
}

// stamp is for builds that have no history to read, as in a container image:
//
//	go build -ldflags "-X github.com/tirada/tirada/internal/cli.stamp=v1.2.3"
var stamp string

// Version returns that of this build, and of the Go that made it.
func Version() string {
	info, ok := debug.ReadBuildInfo()
	switch {
	case !ok:
		return "(unknown)"
	case stamp != "":
		return stamp + " " + info.GoVersion
	default:
		return info.Main.Version + " " + info.GoVersion
	}
}
