// Package consult embeds idss decisions in a Go program.
//
// Load a [Base] once, and share it. [Base.Decide] decides one case from the answers that are
// given, as "idss run" does. A [Session] holds an interview, which asks only the questions that
// can still change a goal.
//
// Answers and results are JSON, in the format of "idss run --answers FILE --json". Arithmetic is
// exact, so decode a number into a [encoding/json.Number] to keep all its digits. A fact is
// named by its path, such as amount or loans[2].balance.
//
// This package is the supported API. The packages below it serve the idss program, and may change.
package consult
