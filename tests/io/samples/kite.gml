Creator "a [test]"
# a comment
graph [
  directed 0
  node [ id 1 label "Ann &amp; Bo" graphics [ x 1.0 ] ]
  node [ id 2 label "two
lines" age 7 ]
  edge [ source 1 target 2 value 2 ]
  edge [ source 1 target 3 ]
  edge [ source 2 target 3 value 3.0E0 ]
  node [ id 3 ] node [ id 4 ]
  edge [ source 3 target 4 ]
]
