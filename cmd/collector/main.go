// Command collector accepts orders, drops duplicates and stores what workers make.
package main

import "github.com/tirada/tirada/internal/cli/daemon"

func main() { daemon.Collector() }
