// Package cli is the command line: commands, plain mode and exit codes.
//
// Each command has a file, an entry in commandGroups, and an options type if it has flags.
// It reaches the streams, the library and the case store through the app that [Main] builds from
// a [Process]. It returns an error, which only Main prints and converts to an exit code. Results
// go to stdout, and everything else to stderr.
package cli

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"idss/kb/catalog"
	"idss/kb/value"
	"idss/ui/signals"
)

// A commandGroup holds the commands for one job, which help lists under title.
type commandGroup struct {
	title        catalog.Message
	constructors []commandConstructor
}

type commandConstructor func(*app) *cobra.Command

// commandGroups holds every command, in the order that help lists them.
var commandGroups = []commandGroup{
	{catalog.HelpGroupDecide, []commandConstructor{newConsultCommand, newAskCommand, newRunCommand, newCasesCommand, newSimulateCommand, newQueryCommand}},
	{catalog.HelpGroupScore, []commandConstructor{newBatchCommand, newTemplateCommand}},
	{catalog.HelpGroupSolve, []commandConstructor{newSolveCommand, newExportCommand}},
	{catalog.HelpGroupLearn, []commandConstructor{newLearnCommand, newTrainCommand, newValidateCommand}},
	{catalog.HelpGroupAuthor, []commandConstructor{newCreateCommand, newImportCommand, newCheckCommand, newTestCommand, newTeachCommand, newDiffCommand}},
	{catalog.HelpGroupIntegrate, []commandConstructor{newServeCommand, newMCPCommand, newTokenCommand, newCompletionCommand}},
}

// Main runs the command line of process, and returns its exit code. ctx must be canceled as
// [signals.InstallHandlers] does it.
func Main(ctx context.Context, process Process) (exitCode int) {
	a := newApp(ctx, process)
	defer a.store.Close()
	defer func() {
		if recovered := recover(); recovered != nil {
			a.note(fmt.Sprint("idss: internal error: ", recovered))
			exitCode = exitFailure
		}
	}()
	a.presetLang(process.Args)
	cmd, err := executeCommand(a, process.Args)
	signals.WaitForHangup(ctx, err)
	if termination, ok := errors.AsType[signals.Termination](context.Cause(ctx)); ok {
		return termination.ExitCode()
	}
	return reportExit(a.console, cmd, errors.Join(ctx.Err(), err))
}

// executeCommand runs the command that args name, unless their flags are ambiguous.
func executeCommand(a *app, args []string) (*cobra.Command, error) {
	root := newRootCommand(a)
	cmd, commandArgs, err := root.Find(args)
	isCompletion := len(args) > 0 && strings.HasPrefix(args[0], cobra.ShellCompRequestCmd)
	if err == nil && !isCompletion {
		cmd.InitDefaultHelpFlag() // merges the inherited flags into cmd.Flags
		if err := checkFlagSyntax(a.printer, cmd.Flags(), commandArgs); err != nil {
			return cmd, usageError{err}
		}
	}
	root.SetArgs(append([]string{}, args...)) // cobra reads os.Args in place of nil
	return root.ExecuteContextC(a.ctx)
}

func newRootCommand(a *app) *cobra.Command {
	cobra.EnableCommandSorting = false
	cobra.MousetrapHelpText = "" // so that a double click in Windows Explorer opens the home screen
	root := newHomeCommand(a)
	root.Version = getVersion()
	root.SilenceErrors = true
	root.SilenceUsage = true
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	root.SetVersionTemplate("idss {{.Version}}\n")
	root.SetFlagErrorFunc(convertFlagError)
	root.SetHelpFunc(func(cmd *cobra.Command, _ []string) { fmt.Fprintln(a.stdout, formatHelp(a.console, cmd)) })
	root.SetHelpCommand(newHelpCommand(a))
	root.Flags().BoolP("version", "v", false, a.printer.Sprintf(catalog.FlagVersion))
	flags := root.PersistentFlags()
	flags.BoolP("help", "h", false, a.printer.Sprintf(catalog.FlagHelp))
	flags.BoolVar(&a.json, "json", false, a.printer.Sprintf(catalog.FlagJSON))
	flags.BoolVar(&a.plain, "plain", false, a.printer.Sprintf(catalog.FlagPlain))
	flags.Func("lang", a.printer.Sprintf(catalog.FlagLang), a.setLang)
	registerFlagCompletion(root, "lang", cobra.FixedCompletions(value.LangCodes[:], cobra.ShellCompDirectiveNoFileComp))
	for _, group := range commandGroups {
		group.addCommands(a, root)
	}
	root.InitDefaultHelpCmd()
	wrapArgumentErrors(root)
	if a.printer.Lang != value.English {
		translatePlaceholders(root, a.printer)
	}
	return root
}

// addCommands adds the group and its commands to root.
func (g commandGroup) addCommands(a *app, root *cobra.Command) {
	groupID := g.title.English()
	root.AddGroup(&cobra.Group{ID: groupID, Title: a.printer.Sprintf(g.title)})
	for _, newCommand := range g.constructors {
		cmd := newCommand(a)
		cmd.GroupID = groupID
		root.AddCommand(cmd)
	}
}

// releaseVersion is set by .ci/release, through the linker.
var releaseVersion string

// getVersion returns releaseVersion, or else the tag or commit that Go recorded in the build.
func getVersion() string {
	if releaseVersion != "" {
		return releaseVersion
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
