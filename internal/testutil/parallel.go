package testutil

import (
	"flag"
	"runtime"
	"strconv"
)

// WaitInParallel is for the TestMain of tests that mostly wait for timeouts. It
// runs more of them at once than there are cores, unless -parallel says otherwise.
func WaitInParallel() {
	if err := flag.Set("test.parallel", strconv.Itoa(max(8, runtime.GOMAXPROCS(0)))); err != nil {
		panic(err)
	}
}
