// Package present builds the structs of package view from a session.
//
// It is the only way in which a front end learns the value of a fact, so that the screens,
// plain mode and the Go API show the same thing. Facts are named by path, such as
// loans[2].balance. No function here changes an answer.
package present
