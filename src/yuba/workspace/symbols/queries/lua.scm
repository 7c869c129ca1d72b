(function_declaration name: (_) @name) @function
(assignment_statement (variable_list . (_) @name) (expression_list . (function_definition))) @function
