// Idss is a decision-support system for the terminal.
package main

import (
	"os"

	_ "idss/consult/job/builtin" // registers the job kinds
	"idss/knowledge"
	"idss/ui/cli"
	"idss/ui/signals"
)

func main() { os.Exit(cli.Main(signals.InstallHandlers(), cli.NewOSProcess(knowledge.Files))) }
