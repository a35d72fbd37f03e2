package job

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"idss/kb/infer"
	"idss/kb/method"
	"idss/kb/typo"
	"idss/kb/value"
)

// A Run is a job in progress. Its concrete type exposes the details that a live screen displays.
type Run interface {
	method.Run
	// Result returns the best result so far, or nil if there is none yet.
	Result() *infer.Result
}

// A ClosableRun is a Run that holds a resource, such as another process, until it ends.
type ClosableRun interface {
	Run
	// Close releases the resource. Result remains valid, and Step does no more work.
	Close()
}

// CloseRun closes run if it is a ClosableRun. run may be nil.
func CloseRun(run Run) {
	if closable, isClosable := run.(ClosableRun); isClosable {
		closable.Close()
	}
}

// An Option sets the method setting called Name to Text, as --option does.
type Option struct{ Name, Text string }

// An OptionError reports an option whose name or value the method rejects.
type OptionError struct {
	Name string
	Err  error
}

func (e OptionError) Error() string { return e.Err.Error() }

func (e OptionError) Unwrap() error { return e.Err }

// ApplyOptions assigns options to settings, in order. It returns an OptionError for the first that
// is invalid.
func ApplyOptions(settings []method.Setting, options []Option) error {
	names := make([]string, len(settings))
	for i, setting := range settings {
		names[i] = setting.Name
	}
	for _, option := range options {
		i := slices.Index(names, option.Name)
		if i < 0 {
			return OptionError{option.Name, fmt.Errorf("the method has no setting %q%s", option.Name, typo.FormatSuggestion(option.Name, names))}
		}
		if err := settings[i].Set(option.Text); err != nil {
			return OptionError{option.Name, fmt.Errorf("%q %w", option.Name, err)}
		}
	}
	return nil
}

// RunToCompletion steps run until it ends, a step fails or ctx is done.
func RunToCompletion(ctx context.Context, run method.Run) error {
	for run.Progress().StopReason == method.Running {
		if err := errors.Join(ctx.Err(), run.Step()); err != nil {
			return err
		}
	}
	return nil
}

// Failure is the Report of a job that failed.
type Failure struct {
	infer.ReportMarker
	Err error
}

// NewFailedResult returns the result of a job that failed with err.
func NewFailedResult(err error) *infer.Result {
	return &infer.Result{Value: value.NewError(value.JobFailed), Report: Failure{Err: err}}
}

// GetResultError returns the error in result if its job failed, and otherwise nil.
func GetResultError(result *infer.Result) error {
	if result == nil {
		return nil
	}
	failure, _ := result.Report.(Failure)
	return failure.Err
}
