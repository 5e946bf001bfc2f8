// Command rrbench is the benchmark and harness for a household robot's long-term memory.
package main

import (
	"os"

	"rrbench/internal/cli"
)

func main() { os.Exit(cli.Main()) }
