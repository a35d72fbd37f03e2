package datasource

import (
	"context"
	"errors"
	"fmt"
	"io/fs"

	"idss/consult/i18n"
	"idss/consult/job"
	"idss/kb"
	"idss/kb/check"
	"idss/kb/infer"
)

type checker struct{}

// Check reports a data file that cannot be read. For a field of a frame, or a query that depends
// on answers, it checks only that the file exists.
func (checker) Check(_ context.Context, eval *infer.Eval, fact *kb.Fact) ([]check.Finding, error) {
	source, root := fact.GetDataSource(), eval.Base.SourceRoot
	var err error
	if fact.Frame.Owner == nil && source.Params == nil {
		err = job.GetResultError(eval.Root.Ref(fact).Result())
	} else if _, statErr := fs.Stat(root.FS, source.File); statErr != nil {
		err = fmt.Errorf("%s: %w", root.FormatDisplayPath(source.File), errors.Unwrap(statErr))
	}
	if err == nil {
		return nil, nil
	}
	message := fmt.Sprintf("%q can't be read: %s", fact.Name, i18n.Printer{}.FormatError(err))
	return []check.Finding{{Kind: check.Unreadable, Span: source.Span, Fact: fact, Message: message}}, nil
}
