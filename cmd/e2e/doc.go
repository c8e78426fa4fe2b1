// Package e2e tests `irscope serve` from outside: as a process on loopback, over
// HTTP and the WebSocket, and in Chromium.
//
// The browser's tests need chromium on the PATH. IRSCOPE_TEST_LOAD=1 adds the
// slow tests that load and kill the server.
package e2e
