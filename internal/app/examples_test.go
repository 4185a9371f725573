package app_test

import (
	"io/fs"
	"slices"
	"testing"

	"github.com/tirada/tirada/examples"
	"github.com/tirada/tirada/internal/app"
	"github.com/tirada/tirada/internal/problem"
)

func TestEveryOrderFileIsAnExample(t *testing.T) {
	t.Parallel()
	unlisted, err := fs.Glob(examples.Files, "*.yaml")
	must(t, err)
	for _, example := range app.Examples() {
		unlisted = slices.DeleteFunc(unlisted, func(file string) bool { return file == example.Name+".yaml" })
	}
	if len(unlisted) > 0 {
		t.Errorf("Examples lacks %q", unlisted)
	}
	for _, name := range []string{"", "school.yaml", "../examples/school"} {
		if _, err := app.ExampleRequest(name); !problem.IsNotFound(err) {
			t.Errorf("example %q gave %v", name, err)
		}
	}
}
