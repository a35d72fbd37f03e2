// Package service is what the servers offer, apart from any protocol: the served bases, stateless
// decisions, the users and their saved cases.
//
// A [Registry] holds the current [Version] of each base. A reload does not affect a request or an
// interview that has a version. Pass every error of a request to [ConvertRemoteError].
//
// A remote user never sees a directory of the server. Positions omit it because of
// session.Library.HidesDirectories, and the store's errors because of cases.Store.ForUser. An error of
// the operating system has a path, so ConvertRemoteError replaces it, and the screens remove the directory.
package service
