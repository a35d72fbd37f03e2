package session

import (
	"context"
	"errors"
	"math"
	"slices"

	"idss/kb"
	"idss/kb/infer"
	"idss/kb/syntax"
	"idss/kb/value"
)

// ErrNoImplicitAnswer is the error for an empty line at a question that has neither a
// default nor an earlier answer.
var ErrNoImplicitAnswer = errors.New("the question has no default")

// ErrNoQuestion is the error for a line that is submitted when no question is current.
var ErrNoQuestion = errors.New("there is no question to answer")

// A Dialogue asks a session's questions one at a time. It holds every rule of an interview
// that is not about display: which question is current, what a typed line means, going back,
// and entering a list of records. The screens and plain mode both drive one.
//
// A method that returns an error has changed nothing, and the same question stays current.
type Dialogue struct {
	sess *Session
	// revisited is the path of a question that is asked out of turn, or "".
	revisited string
	// queue holds the paths to ask after that one, before any new question.
	queue []string
	// history holds the answered paths in the order in which they were first answered.
	history []string
	// checkpoint undoes the last append of an empty record, or is nil.
	checkpoint *appendCheckpoint
}

// NewDialogue starts a dialogue at the session's next question.
func NewDialogue(sess *Session) *Dialogue {
	d := &Dialogue{sess: sess}
	for _, ref := range sess.ListAnswered() {
		d.history = append(d.history, ref.Path())
	}
	return d
}

// Session returns the session whose questions d asks.
func (d *Dialogue) Session() *Session { return d.sess }

// CurrentPath returns the path of the current question, or "" if there is none: the session
// is finished, or waits for a deferred job.
func (d *Dialogue) CurrentPath() string {
	if d.revisited != "" {
		return d.revisited
	}
	if next := d.sess.Outcome().Next; next.Fact != nil {
		return next.Path()
	}
	return ""
}

// PendingJobPath returns the path of the fact whose job the caller must run before the next
// question can be chosen, or "". See Session.DeferJobs.
func (d *Dialogue) PendingJobPath() string {
	if pending := d.sess.Outcome().PendingJob; pending.Fact != nil {
		return pending.Path()
	}
	return ""
}

// RunPendingJobs completes the deferred jobs that the goals or the next question depend on. If ctx
// is cancelled it returns that error, and the interrupted job stays pending.
func (d *Dialogue) RunPendingJobs(ctx context.Context) error {
	for {
		outcome, err := d.sess.ComputeOutcome(ctx)
		if err != nil || outcome.PendingJob.Fact == nil {
			return err
		}
		if err := d.sess.RunWithContext(ctx, func() { d.sess.resolveJob(outcome.PendingJob) }); err != nil {
			return err
		}
	}
}

// MergeAnswers adds the answers in table, and returns to the order of asking. It rejects them all
// if that would leave any answer out of bounds.
func (d *Dialogue) MergeAnswers(table *syntax.Node) error {
	merged := d.sess.Clone()
	if validationErr := merged.MergeAndValidateAnswers(table); validationErr != nil {
		return validationErr
	}
	d.sess.CopyInputsFrom(merged)
	*d = *NewDialogue(d.sess)
	return nil
}

// SwitchSession continues the dialogue in sess, which has the same answers under another
// version of the base. It stays at the question at path if that is still answered or missing,
// or was asked out of turn and still applies. It reports whether it did.
func (d *Dialogue) SwitchSession(sess *Session, path string) bool {
	d.sess = sess
	d.checkpoint = nil
	ref, notFound := sess.FindFact(path)
	if notFound != nil || !d.canStayAt(ref) {
		d.advance()
		return false
	}
	d.GoTo(path)
	return true
}

// canStayAt reports whether ref, which was the current question in another session, can remain so.
func (d *Dialogue) canStayAt(ref infer.Ref) bool {
	if slices.Contains(d.sess.ListAnswered(), ref) || slices.Contains(d.sess.Outcome().ListMissing(), ref) {
		return true
	}
	return d.IsRevisiting() && slices.Contains(d.sess.ListFields(ref.Record), ref)
}

// IsRevisiting reports whether the current question is asked out of turn.
func (d *Dialogue) IsRevisiting() bool { return d.revisited != "" }

// GoTo makes the question at path current. The dialogue resumes its order once that is answered.
func (d *Dialogue) GoTo(path string) {
	d.revisited = ""
	if path != d.CurrentPath() {
		d.revisited = path
	}
}

func (d *Dialogue) getCurrentRef() infer.Ref {
	ref, _ := d.sess.FindFact(d.CurrentPath())
	return ref
}

// Submit answers the current question with a value, value.DontKnow or value.AcceptedDefault.
func (d *Dialogue) Submit(answer value.Value) error {
	return d.Apply(func(path string) error { return asError(d.sess.SetAnswer(path, answer)) })
}

// SubmitLine answers the current question with a typed line. An empty line keeps the earlier
// answer or accepts the default. For a list of records, "yes" adds a record, and "no" or
// "none" ends the list.
func (d *Dialogue) SubmitLine(line string) error {
	if d.CurrentPath() == "" {
		return ErrNoQuestion
	}
	question := d.sess.DescribeQuestion(d.getCurrentRef())
	if line == "" {
		if question.GetImplicitAnswer().IsZero() {
			return ErrNoImplicitAnswer
		}
		return d.Submit(question.GetImplicitAnswer())
	}
	answer, validationErr := d.sess.ParseAnswer(question.Path(), line)
	if question.Fact.RecordFrame() != nil {
		reply, _ := (&value.FormatSpec{Type: value.Type{Kind: value.Boolean}}).Parse(line, false)
		saysNoMore := reply == value.False || answer.IsList() && len(answer.Items()) == 0 && line != "[]"
		switch {
		case reply.IsTrue():
			return d.AddRecord()
		case saysNoMore && question.CurrentAnswer.IsList():
			return d.EndList()
		case saysNoMore:
			return d.Submit(value.NewRawList(nil))
		}
	}
	if validationErr != nil {
		return validationErr
	}
	return d.Submit(answer)
}

// Apply calls answer with the current question's path, and moves on if it succeeds. It serves
// an answer that is given through the session, as a file is.
func (d *Dialogue) Apply(answer func(path string) error) error {
	path := d.CurrentPath()
	if err := answer(path); err != nil {
		return err
	}
	if !slices.Contains(d.history, path) {
		d.history = append(d.history, path)
	}
	d.advance()
	return nil
}

// advance moves to the first queued question that still applies, or else to the session's next.
func (d *Dialogue) advance() {
	d.revisited = ""
	for len(d.queue) > 0 && d.revisited == "" {
		path := d.queue[0]
		d.queue = d.queue[1:]
		if ref, notFound := d.sess.FindFact(path); notFound == nil && slices.Contains(d.sess.ListFields(ref.Record), ref) {
			d.revisited = path
		}
	}
}

// AddRecord appends an empty record to the current list, and asks for its fields.
func (d *Dialogue) AddRecord() error { return d.changeList(d.appendEmptyRecord()) }

// RemoveRecord removes the record at index, counted from 0, from the current list.
func (d *Dialogue) RemoveRecord(index int) error {
	return d.changeList(d.sess.RemoveRecord(d.CurrentPath(), index+1))
}

// changeList moves on after a record was added or removed, which outdates the queued paths.
func (d *Dialogue) changeList(validationErr *kb.ValidationError) error {
	if validationErr != nil {
		return validationErr
	}
	d.queue = nil
	d.advance()
	return nil
}

// EditRecord asks the fields of the record at index again, and then the current list.
func (d *Dialogue) EditRecord(index int) {
	list := d.getCurrentRef()
	var paths []string
	for _, field := range d.sess.ListFields(list.Records()[index]) {
		paths = append(paths, field.Path())
	}
	d.queue = slices.Concat(paths, []string{list.Path()}, d.queue)
	d.advance()
}

// EndList declares the current list complete. An accepted default stays one.
func (d *Dialogue) EndList() error {
	if getAnswer(d.sess.answers, d.getCurrentRef()) == value.AcceptedDefault {
		return d.Submit(value.AcceptedDefault)
	}
	return d.Apply(func(path string) error { return asError(d.sess.EndList(path)) })
}

// MakeMoves appends moves to the answer of the current question, which takes moves.
func (d *Dialogue) MakeMoves(moves ...value.Value) error {
	d.queue = nil
	return d.Apply(func(string) error { return asError(AppendMoves(d.sess, d.getCurrentRef(), moves...)) })
}

// UndoMove takes back the last move of the current question.
func (d *Dialogue) UndoMove() error {
	d.queue = nil
	return d.Apply(func(string) error { return asError(UndoMove(d.sess, d.getCurrentRef())) })
}

// EndMoves declares that the current question gets no more moves for now.
func (d *Dialogue) EndMoves() error {
	return d.Apply(func(string) error { return asError(EndMoves(d.sess, d.getCurrentRef())) })
}

// Back returns to the previous answer that still applies, and keeps all later answers. If the
// current question is the first of a new record, it removes that record instead. It returns
// false if there is nothing to go back to.
func (d *Dialogue) Back() bool {
	d.queue = nil
	if d.removeEmptyRecord() {
		return true
	}
	current, earlier := d.CurrentPath(), d.history
	if index := slices.Index(d.history, d.revisited); index >= 0 {
		earlier = d.history[:index]
	}
	// In a base that asks in the author's order, an answer given by a flag may lie ahead.
	maxOrder := math.MaxInt
	if current != "" && !d.IsRevisiting() && !d.sess.Base.MinimizeQuestions {
		maxOrder = getRootFact(d.getCurrentRef()).QuestionOrder
	}
	isApplicable := map[string]bool{}
	for _, ref := range d.sess.ListAnswered() {
		isApplicable[ref.Path()] = getRootFact(ref).QuestionOrder <= maxOrder || isLeadingMetadata(ref.Fact)
	}
	for _, path := range slices.Backward(earlier) {
		if path != current && isApplicable[path] {
			d.revisited = path
			return true
		}
	}
	return false
}

// getRootFact returns the fact of the base that holds ref, directly or through records.
func getRootFact(ref infer.Ref) *kb.Fact {
	fact := ref.Fact
	for record := ref.Record; record.Owner != nil; record = record.Owner {
		fact = record.OwnerFact
	}
	return fact
}

// removeEmptyRecord removes the current question's record if it is the last of its list and
// has no answer, and reports whether it did.
func (d *Dialogue) removeEmptyRecord() bool {
	record := d.getCurrentRef().Record
	if d.IsRevisiting() || record == nil || record.Owner == nil || len(record.Answers()) > 0 {
		return false
	}
	list := record.Owner.Ref(record.OwnerFact)
	if record.Index == len(list.Records()) && d.DiscardNewRecord(list.Path()) {
		return true
	}
	return list.Fact.IsAskedWhole() && record.Index == len(list.Records()) && d.sess.RemoveRecord(list.Path(), record.Index) == nil
}

// GetImplicitAnswer returns the answer that an empty line gives, or zero if there is none.
func (q Question) GetImplicitAnswer() value.Value {
	switch {
	case !q.CurrentAnswer.IsZero() && q.StaleError == nil:
		return q.CurrentAnswer
	case q.Default.IsConcrete() || q.Variant.Job != nil:
		return value.AcceptedDefault
	}
	return value.Value{}
}

// FindGroupOfPath returns the question group of the root fact that path begins with, or nil.
// The rest of path need not exist any more.
func FindGroupOfPath(sess *Session, path string) *kb.QuestionGroup {
	for _, fact := range sess.Base.Root.Questions {
		if isSubpath(path, fact.Name) {
			return fact.QuestionGroup
		}
	}
	return nil
}

// asError converts validationErr so that a nil pointer becomes a nil error.
func asError(validationErr *kb.ValidationError) error {
	if validationErr == nil {
		return nil
	}
	return validationErr
}
