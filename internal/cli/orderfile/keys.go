package orderfile

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	"github.com/alecthomas/kong"

	"github.com/tirada/tirada/internal/problem"
)

// flagFor returns the flag that a key sets.
func flagFor(ctx *kong.Context, key string) (*kong.Flag, error) {
	flag := named(ctx.Flags(), key)
	switch {
	case flag == nil:
		return nil, unknownKey(ctx, key)
	case flag.Tag.Has("secret"):
		return nil, fmt.Errorf("%s is a secret, and order files get copied and shared; %s", key, secretAdvice(flag))
	case actsEarly(flag):
		return nil, fmt.Errorf("%s cannot be set in a file; give --%s on the command line", key, flag.Name)
	}
	return flag, nil
}

func secretAdvice(flag *kong.Flag) string {
	if len(flag.Envs) > 0 {
		return "set the environment variable " + flag.Envs[0]
	}
	return "give --" + flag.Name + " on the command line"
}

func named(flags []*kong.Flag, key string) *kong.Flag {
	if i := slices.IndexFunc(flags, func(flag *kong.Flag) bool { return flag.Name == key }); i >= 0 {
		return flags[i]
	}
	return nil
}

// actsEarly is true of --help, --version and the order file's own flag, whose
// hooks have run by the time the file is read.
func actsEarly(flag *kong.Flag) bool {
	methods := reflect.PointerTo(flag.Target.Type())
	_, beforeReset := methods.MethodByName("BeforeReset")
	_, beforeResolve := methods.MethodByName("BeforeResolve")
	return beforeReset || beforeResolve
}

func chosenCommand(ctx *kong.Context) *kong.Node { return cmp.Or(ctx.Selected(), ctx.Model.Node) }

func unknownKey(ctx *kong.Context, key string) error {
	command := chosenCommand(ctx)
	for _, other := range ctx.Model.Leaves(true) {
		if named(other.Flags, key) != nil || named(argumentsOf(other), key) != nil {
			return fmt.Errorf("%s is an option of %q, not of %q; change the command or remove the line", key, other.FullPath(), command.FullPath())
		}
	}
	if guess := problem.Nearest(key, namesOf(append(ctx.Flags(), argumentsOf(command)...))); guess != "" {
		return fmt.Errorf("unknown option %.40q; did you mean %q?", key, guess)
	}
	return fmt.Errorf("unknown option %.40q; \"%s --help\" lists the options", key, command.FullPath())
}

// namesOf returns the options that a file can set, out of some flags.
func namesOf(flags []*kong.Flag) (names []problem.Option) {
	for _, flag := range flags {
		if !flag.Hidden && !actsEarly(flag) {
			names = append(names, problem.Option(flag.Name))
		}
	}
	return names
}
