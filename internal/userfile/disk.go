package userfile

import (
	"io/fs"
	"os"
)

// Disk is this machine's file system, for the command line. Unlike [os.DirFS] it
// takes any path that a user can type, such as an absolute one or "../logo.png".
var Disk fs.FS = disk{}

type disk struct{}

func (disk) Open(path string) (fs.File, error) { return os.Open(path) }

// Stat spares [fs.Stat] opening the file, which blocks for some devices.
func (disk) Stat(path string) (fs.FileInfo, error) { return os.Stat(path) }
