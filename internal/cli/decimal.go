package cli

import (
	"errors"
	"reflect"

	"github.com/alecthomas/kong"

	"github.com/tirada/tirada/internal/kinds/options"
)

// Decimal replaces kong's reading of integers, which takes a leading zero for octal.
func Decimal() kong.Option { return kong.KindMapper(reflect.Int, kong.MapperFunc(decimal)) }

func decimal(ctx *kong.DecodeContext, target reflect.Value) error {
	token := ctx.Scan.Pop()
	if token.IsEOL() {
		return errors.New("it needs a number")
	}
	n, err := options.ParseNumber(token.String())
	target.SetInt(int64(n))
	return err
}
