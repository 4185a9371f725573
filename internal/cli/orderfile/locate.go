package orderfile

import (
	"errors"
	"regexp"
	"strings"

	"github.com/alecthomas/kong"
)

var (
	quoted  = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)
	mention = regexp.MustCompile(`(?:^|[ (])--([a-z0-9-]+)`)
)

// Locate puts the file and line before an error that names a flag which an order
// file set: "--paper: …" becomes "order.yaml:4: --paper: …". Flags in quotes do
// not count, nor those after a semicolon, where the cure is. Any other error,
// and nil, is returned as it is.
//
// The arguments are those that [kong.Kong.Parse] returned, or its context and
// any later error.
func Locate(ctx *kong.Context, err error) error {
	if failure, ok := errors.AsType[*kong.ParseError](err); ok && ctx == nil {
		ctx = failure.Context
	}
	if ctx == nil || err == nil {
		return err
	}
	var f *file
	if _, unbound := ctx.Call(func(bound *file) { f = bound }); unbound != nil {
		return err
	}
	cause, _, _ := strings.Cut(quoted.ReplaceAllString(err.Error(), ""), "; ")
	for _, flag := range mention.FindAllStringSubmatch(cause, -1) {
		if s, ok := f.settings[flag[1]]; ok {
			return f.at(s.line, err)
		}
	}
	return err
}
