package cli

import (
	"github.com/spf13/cobra"

	"idss/consult/session"
	"idss/kb/atomicfile"
	"idss/kb/catalog"
)

// checkTableOutput returns an error if --output is given and cannot be written.
func (s *solveOptions) checkTableOutput() error {
	if s.outputPath == "" {
		return nil
	}
	if session.FindExportChart(s.sess.Base) == nil {
		return usageErrorf(catalog.NoExportChart, s.sess.Base.Name)
	}
	return atomicfile.Check(s.newTableTarget())
}

func (s *solveOptions) addTableOutputFlag(cmd *cobra.Command) {
	cmd.Flags().StringVarP(&s.outputPath, "output", "o", "", s.printer.Sprintf(catalog.FlagTableOutput))
}

func (s *solveOptions) newTableTarget() atomicfile.Target {
	target := s.newOutputTarget(s.sess, s.outputPath, s.answers.listFilePaths(s.homeDirectory)...)
	target.Force = s.force
	target.IsEarlierOutput = func(path string) bool { return session.IsExportFile(s.sess.Base, path) }
	return target
}

// saveTable writes the base's export chart to the file that --output names, if any.
func (s *solveOptions) saveTable() error {
	if s.outputPath == "" {
		return nil
	}
	content := session.FormatExport(s.sess)
	if content == nil {
		return localizedErrorf(catalog.NoExportValues)
	}
	return atomicfile.Write(s.ignoreInterrupt(), atomicfile.Output{Target: s.newTableTarget(), Content: content})
}
