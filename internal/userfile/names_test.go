package userfile_test

import (
	"testing"

	"github.com/tirada/tirada/internal/userfile"
)

func TestPortableName(t *testing.T) {
	for name, want := range map[string]string{
		"Birds: small?.txt": "Birds_ small_.txt",
		"con.txt":           "con_.txt",
		"AUX":               "AUX_",
		"Lpt1 .tar.gz":      "Lpt1_.tar.gz",
		"console.txt":       "console.txt",
		".":                 ".",
		"etc.":              "etc._",
		"folder ":           "folder _",
	} {
		if got := userfile.PortableName(name); got != want {
			t.Errorf("%q: got %q, want %q", name, got, want)
		}
	}
}
