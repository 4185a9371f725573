//go:build !windows

package cli

import "os"

// enableEscapes has nothing to do outside Windows.
func enableEscapes(*os.File) bool { return true }
