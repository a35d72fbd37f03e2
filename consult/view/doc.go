// Package view holds the immutable structs that front ends display: a question, a result, an
// explanation, a chart and a run.
//
// A view is a snapshot in one language. Later answers do not change it, and it refers to no
// session and no evaluator. Package present builds views, and ui/render turns them into text.
package view
