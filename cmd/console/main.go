// Command console serves Tirada in a browser, and as an API.
package main

import "github.com/tirada/tirada/internal/cli/daemon"

func main() { daemon.Console() }
