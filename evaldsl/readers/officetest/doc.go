// Package officetest holds the tests that cut across the office readers, which share documents and fixtures. It has no code.
//
// LibreOffice 7.4 saved the files in testdata, but for those named after openpyxl and python-docx.
// A file named resaved is one of those, opened and saved with no edit.
package officetest
