// Command worker takes jobs from NATS and runs them.
package main

import "github.com/tirada/tirada/internal/cli/daemon"

func main() { daemon.Worker() }
