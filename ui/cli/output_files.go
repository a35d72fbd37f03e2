package cli

import (
	"github.com/spf13/cobra"

	"idss/consult/session"
	"idss/kb/atomicfile"
	"idss/kb/catalog"
)

// stdinPath identifies a file that the shell has redirected to stdin.
const stdinPath = "/dev/stdin"

func addForceFlag(a *app, cmd *cobra.Command, force *bool) {
	cmd.Flags().BoolVar(force, "force", false, a.printer.Sprintf(catalog.FlagForce))
}

// newOutputTarget returns the policy for a command's output at path. It protects the files
// of sess, the case store, and inputPaths, in which "-" is stdin.
func (a *app) newOutputTarget(sess *session.Session, path string, inputPaths ...string) atomicfile.Target {
	target := session.NewOutputTarget(sess, path)
	target.Protected = append(target.Protected, a.store.Path())
	for _, inputPath := range inputPaths {
		if inputPath == "-" {
			inputPath = stdinPath
		}
		target.Inputs = append(target.Inputs, inputPath)
	}
	return target
}
