# The getters and metrics that every app's tasks use.
getters:
  vm_file:
    # A list of files is for metrics that ask for .Result.Files.
    ignores: [dest, time_suffix, time_format]
    expr: '{{q .File}}'
  vm_command_line:
    expr: 'live({{q .Command}}).stdout'
  vm_command_error:
    expr: 'live({{q .Command}}).stderr'

metrics:
  exact_match:
    name: 'The result is {{brief (.Rules.Get "expected")}}'
    expr: '{{.Result.Expr}} == {{q (.Rules.Get "expected")}}'
  is_in_list:
    name: 'The result holds {{brief (.Rules.Get "expected")}}'
    expr: |
      {{if .Result.Is "vm_command_line"}}{{.Result.Expr}} contains {{q (.Rules.Get "expected")}}
      {{- else}}{{q (.Rules.Get "expected")}} in {{.Result.Expr}}{{end}}
  check_include_exclude:
    let:
      output: '{{.Result.Expr}}'
    checks:
      - name: 'The output holds {{brief (.Rules.Or "include" list)}}'
        expr: |
          {{range $i, $text := .Rules.Or "include" list}}{{if $i}} and {{end}}{{$.Let "output"}} contains {{q $text}}{{end}}
      - name: 'The output has none of {{brief (.Rules.Or "exclude" list)}}'
        expr: |
          {{range $i, $text := .Rules.Or "exclude" list}}{{if $i}} and {{end}}not ({{$.Let "output"}} contains {{q $text}}){{end}}
