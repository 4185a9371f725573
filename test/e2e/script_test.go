package e2e

import (
	"errors"
	"os/exec"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/tirada/tirada/internal/testutil"
	"github.com/tirada/tirada/internal/testutil/rig"
)

// scriptTest is the key under which a script finds its own test.
type scriptTest struct{}

func TestScripts(t *testing.T) {
	path, root := pathWithCommands(t), rig.Root(t)
	testscript.Run(t, testscript.Params{
		Dir:                "testdata",
		RequireUniqueNames: true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("PATH", path)
			env.Setenv("ROOT", root)
			env.Values[scriptTest{}] = env.T()
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": scriptExits,
			"needs": scriptNeeds,
		},
	})
}

// scriptExits tells status 1 from status 2, which "! exec" cannot. Negated, it
// accepts any other status.
func scriptExits(ts *testscript.TestScript, negated bool, args []string) {
	if len(args) < 2 {
		ts.Fatalf("usage: exits N PROGRAM [ARG...]")
	}
	want, err := strconv.Atoi(args[0])
	ts.Check(err)

	got := 0
	err = ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		got = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	switch {
	case negated && got == want:
		ts.Fatalf("%s exited with %d, want any other status", args[1], got)
	case !negated && got != want:
		ts.Fatalf("%s exited with %d, want %d", args[1], got, want)
	}
}

func scriptNeeds(ts *testscript.TestScript, negated bool, programs []string) {
	if negated || len(programs) == 0 {
		ts.Fatalf("usage: needs PROGRAM...")
	}
	for _, program := range programs {
		testutil.Program(ts.Value(scriptTest{}).(testing.TB), program)
	}
}
