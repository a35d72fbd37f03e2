package loaded

import (
	"context"

	"idss/consult/author"
)

// RunTests runs the base's own tests. It returns an error only if ctx is done.
func (b *Base) RunTests(ctx context.Context) (author.TestReport, error) {
	return author.RunTests(ctx, b.program, author.FiredRules{})
}
