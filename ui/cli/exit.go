package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"idss/consult/i18n"
	"idss/consult/live"
	"idss/consult/service"
	"idss/kb/catalog"
	"idss/kb/syntax"
)

// The exit codes.
const (
	exitSuccess     = 0
	exitFailure     = 1
	exitUsage       = 2
	exitUndecided   = 3
	exitInterrupted = 130
)

// An exitStatus is an error that sets the exit code, and prints nothing.
type exitStatus int

func (e exitStatus) Error() string { return fmt.Sprint("exit code ", int(e)) }

// A hintedError is an error with a translated hint, which stderr shows on the line after it.
type hintedError struct {
	error
	hint string
}

func (e hintedError) Unwrap() error { return e.error }

// exitIf returns status if condition holds, unless printing the result failed with printErr.
func exitIf(condition bool, status exitStatus, printErr error) error {
	if printErr == nil && condition {
		return status
	}
	return printErr
}

// exitWith returns status, unless printing the result failed with printErr.
func exitWith(status exitStatus, printErr error) error { return exitIf(true, status, printErr) }

// reportExit prints err, the error of cmd, if it has a message, and returns the exit code.
func reportExit(out *console, cmd *cobra.Command, err error) int {
	if err == nil {
		return exitSuccess
	}
	if errors.Is(err, context.Canceled) {
		return exitInterrupted
	}
	if status, ok := errors.AsType[exitStatus](err); ok {
		return int(status)
	}
	if usageErr, ok := errors.AsType[usageError](err); ok {
		message, _ := live.DescribeStartError(out.printer, usageErr.error) // which names an invalid --option
		out.note("idss: " + message + "\n" + out.printer.Sprintf(catalog.SeeHelp, cmd.CommandPath()))
		printJSONError(out, &service.Error{Code: service.InvalidRequest, Message: message})
		return exitUsage
	}
	out.note(formatFailure(out.printer, err))
	if hinted, ok := errors.AsType[hintedError](err); ok {
		out.note(hinted.hint)
	}
	printJSONError(out, service.ConvertError(out.printer, err))
	return exitFailure
}

// printJSONError prints failure on stdout if --json is set, unless the command has printed its result.
func printJSONError(out *console, failure *service.Error) {
	if out.json && !out.hasPrintedJSON {
		// It takes one line, since it may follow a batch's lines. If writing fails, stderr has the message.
		_ = json.NewEncoder(out.stdout).Encode(service.ErrorResponse{Error: failure})
	}
}

// formatFailure prefixes err with the program's name, unless it is a diagnostic. That begins with
// its position, where editors look for it.
func formatFailure(printer i18n.Printer, err error) string {
	if syntax.IsDiagnostic(err) {
		return strings.TrimSpace(err.Error())
	}
	return "idss: " + printer.FormatError(err)
}
