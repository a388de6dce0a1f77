# Usage: Rscript rpart.R ROWS.csv N. Trains on the first N rows, and prints the others right (or their squared error), the leaves and the seconds.
library(rpart)
set.seed(1)
given <- commandArgs(trailingOnly = TRUE)
rows <- read.csv(given[1], header = FALSE, na.strings = "", stringsAsFactors = TRUE)
names(rows)[ncol(rows)] <- "label"
first <- seq_len(as.integer(given[2]))
train <- rows[first, ]
method <- if (is.numeric(rows$label)) "anova" else "class"
spent <- system.time({
  full <- rpart(label ~ ., train, method = method, cp = 0, minsplit = 4, minbucket = 2, xval = 10)
  tree <- prune(full, cp = full$cptable[which.min(full$cptable[, "xerror"]), "CP"])
})
true <- rows$label[-first]
right <- if (method == "anova") sum((predict(tree, rows[-first, ]) - true)^2) else sum(predict(tree, rows[-first, ], type = "class") == true)
cat(right, sum(tree$frame$var == "<leaf>"), spent[["user.self"]] + spent[["sys.self"]], "\n")
