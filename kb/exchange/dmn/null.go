package dmn

// A null input is the answer "don't know", which stands for every allowed value. That is not what a
// model means if it tests for null. Each question that can reach such a test is therefore marked as
// nullable, and a later pass reads it as "not applicable" unless it is known.

// A nullTracker records, for one pass, which questions the decisions read and which decisions test
// a computed value for null.
type nullTracker struct {
	questionsByReader map[*node][]*dataType
	nodesByReader     map[*node][]*node
	testingNodes      []*node
}

// testNull returns the condition that e is null.
func (t *translator) testNull(e expression) expression {
	switch {
	case e.isNull() || e.isConstant:
		return newBoolean(e.isNull())
	case e.question != "" && !e.typ.isScalar():
		return t.negateCondition(expression{fragment: newAtom("known(%s)", e.question), typ: booleanType})
	case e.question != "":
		t.markNullable(e.typ)
	case !e.isNullableAnswer:
		t.testingNodes = append(t.testingNodes, t.owner)
	}
	if e.code == "" {
		return newBoolean(false)
	}
	e.mayFail = e.mayFail || e.isFact // its rules may conflict
	return t.negateCondition(expression{fragment: newAtom("applies(%s)", e.toOptional().code), typ: booleanType})
}

func (t *translator) markNullable(question *dataType) {
	if question.isScalar() && !question.isNullable {
		question.isNullable = true
		t.needsAnotherPass = true
	}
}

// markTestedQuestions marks as nullable every question that one of t.testingNodes depends on.
func (t *translator) markTestedQuestions() {
	isVisited := map[*node]bool{}
	for pending := t.testingNodes; len(pending) > 0; pending = pending[1:] {
		if reader := pending[0]; !isVisited[reader] {
			isVisited[reader] = true
			pending = append(pending, t.nodesByReader[reader]...)
			for _, question := range t.questionsByReader[reader] {
				t.markNullable(question)
			}
		}
	}
}

// readQuestion returns the value of the question that code names. A choice is read as text.
func (t *translator) readQuestion(code string, typ *dataType) expression {
	if typ.kind == unsupportedKind || typ.kind == functionKind {
		return expression{typ: typ}
	}
	t.questionsByReader[t.owner] = append(t.questionsByReader[t.owner], typ)
	answer := expression{fragment: newAtom("%s", code), typ: typ, question: code}
	if listChoices(typ) != nil {
		answer.fragment = newAtom("text(%s)", code)
	}
	if typ.isNullable {
		answer = newConditional(newAtom("known(%s)", code), answer, nullExpression, typ)
		answer.isNullableAnswer = true
	}
	return answer
}
