# Usage: Rscript rpart.R ROWS.csv N. Trains on the first N rows, and prints the others right, the leaves and the seconds.
library(rpart)
set.seed(1)
given <- commandArgs(trailingOnly = TRUE)
rows <- read.csv(given[1], header = FALSE, na.strings = "", stringsAsFactors = TRUE)
names(rows)[ncol(rows)] <- "label"
first <- seq_len(as.integer(given[2]))
train <- rows[first, ]
spent <- system.time({
  full <- rpart(label ~ ., train, method = "class", cp = 0, minsplit = 4, minbucket = 2, xval = 10)
  tree <- prune(full, cp = full$cptable[which.min(full$cptable[, "xerror"]), "CP"])
})
right <- sum(predict(tree, rows[-first, ], type = "class") == rows$label[-first])
cat(right, sum(tree$frame$var == "<leaf>"), spent[["user.self"]] + spent[["sys.self"]], "\n")
